"""Our graphs against transformers on PyTorch, which gave the numbers here for the same weights and tokens."""

import json

import numpy as np
import onnxruntime
import pytest

from knowledge.local_models.converting.encoders import convert
from tests.support.tiny_models import write_encoder

TOKENS = {"input_ids": [[2 + (n * n // 3) % 4 for n in range(24)]], "token_type_ids": [[0] * 16 + [1] * 8]}


@pytest.mark.parametrize(
    ("kind", "labels", "dtype", "from_pytorch"),
    [
        ("bert", "", "float32", [-1.84, 0.65, -0.76, -1.1, -2.49]),  # how the last token's vector begins
        ("bert", "abc", "float32", [0.18, 0.06, -0.88]),
        ("xlm-roberta", "", "bfloat16", [-0.21, -0.96, -0.12, -0.06, -0.2]),
        ("xlm-roberta", "abc", "float32", [0.65, -0.65, 0.74]),
        ("deberta-v2", "abc", "float16", [0.26, 0.33, -0.01]),
    ],
)
def test_a_converted_model_answers_as_the_original(tmp_path, kind, labels, dtype, from_pytorch):
    write_encoder(tmp_path, kind, labels=labels, dtype=dtype)
    config, graph = json.loads((tmp_path / "config.json").read_text()), tmp_path / "model.onnx"
    convert(config, tmp_path / "model.safetensors", graph, classifier=bool(labels))
    session = onnxruntime.InferenceSession(graph)
    [[output]] = session.run(None, {name: np.array(values) for name, values in TOKENS.items()})
    assert (output if labels else output[-1, :5]) == pytest.approx(from_pytorch, abs=0.05)
