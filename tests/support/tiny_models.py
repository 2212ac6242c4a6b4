"""Real ONNX models of a few kilobytes, with random weights."""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers

WIDTH = 64
WORDS = ["[UNK]", "harbour", "dashboard", "pilots", "garden", "tomatoes"]


def write_embedding_model(folder, *, opset=14):
    """Like the real ones, its activations have one dimension that dwarfs the rest."""
    random = np.random.default_rng(1)
    table = random.normal(size=(1000, WIDTH)).astype(np.float32)
    table[:, 0] = 20
    weights = random.normal(size=(WIDTH, WIDTH)).astype(np.float32)
    weights[0] = 0
    nodes = [
        helper.make_node("Gather", ["table", "input_ids"], ["rows"]),
        helper.make_node("MatMul", ["rows", "weights"], ["output"]),
    ]
    return _write(folder, nodes, {"table": table, "weights": weights}, {"vocab_size": 1000}, opset)


def write_checker_model(folder, *, entailment, contradiction=0.001, window=512):
    """Gives the same chances for any input."""
    logits = np.log(np.array([[contradiction, entailment, 1 - entailment - contradiction]], dtype=np.float32))
    config = {"id2label": {0: "CONTRADICTION", 1: "ENTAILMENT", 2: "NEUTRAL"}, "max_position_embeddings": window}
    return _write(folder, [helper.make_node("Identity", ["logits"], ["output"])], {"logits": logits}, config, 14)


def _write(folder, nodes, constants, config, opset):
    folder.mkdir(parents=True, exist_ok=True)
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(values, name) for name, values in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=9)
    onnx.save(model, folder / "model.onnx")
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(json.dumps(config))
    return folder
