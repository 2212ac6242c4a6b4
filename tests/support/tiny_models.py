"""Real models of a few kilobytes, with random weights."""

import json

import ml_dtypes
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

WIDTH = 64
WORDS = ["[UNK]", "harbour", "dashboard", "pilots", "garden", "tomatoes"]
DEBERTA_V3 = {
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "position_buckets": 8,
    "pos_att_type": ["p2c", "c2p"],
    "norm_rel_ebd": "layer_norm",
}


def write_embedding_model(folder):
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
    return _write(folder, nodes, {"table": table, "weights": weights}, {"vocab_size": 1000})


def write_checker_model(folder, *, entailment, contradiction=0.001, window=512):
    """Gives the same chances for any input."""
    logits = np.log(np.array([[contradiction, entailment, 1 - entailment - contradiction]], dtype=np.float32))
    config = {"id2label": {0: "CONTRADICTION", 1: "ENTAILMENT", 2: "NEUTRAL"}, "max_position_embeddings": window}
    return _write(folder, [helper.make_node("Identity", ["logits"], ["output"])], {"logits": logits}, config)


def write_encoder(folder, kind, *, labels=(), dtype="float32"):
    """Safetensors as transformers names them, with a classifier's head if there are labels."""
    random = np.random.RandomState(1)  # its numbers never change, and tests hold PyTorch's results for them
    deberta, roberta = kind == "deberta-v2", kind.endswith("roberta")
    tensors = {}

    def add(name, *shape, bias=True, around=0):
        tensors[f"{name}.weight"] = around + random.normal(size=shape) / 8
        if bias:
            tensors[f"{name}.bias"] = random.normal(size=shape[0]) / 8

    prefix = ("deberta." if deberta else "roberta." if roberta else "bert.") if labels else ""
    add(f"{prefix}embeddings.word_embeddings", len(WORDS), WIDTH, bias=False)
    add(f"{prefix}embeddings.LayerNorm", WIDTH, around=1)
    if deberta:
        add(f"{prefix}encoder.rel_embeddings", 16, WIDTH, bias=False)
        add(f"{prefix}encoder.LayerNorm", WIDTH, around=1)
    else:
        add(f"{prefix}embeddings.position_embeddings", 64, WIDTH, bias=False)
        add(f"{prefix}embeddings.token_type_embeddings", 1 if roberta else 2, WIDTH, bias=False)
    for layer in (f"{prefix}encoder.layer.0", f"{prefix}encoder.layer.1"):
        for part in ("query", "key", "value"):
            add(f"{layer}.attention.self.{part}{'_proj' if deberta else ''}", WIDTH, WIDTH)
        add(f"{layer}.attention.output.dense", WIDTH, WIDTH)
        add(f"{layer}.attention.output.LayerNorm", WIDTH, around=1)
        add(f"{layer}.intermediate.dense", 96, WIDTH)  # no multiple of the rotation's block
        add(f"{layer}.output.dense", WIDTH, 96)
        add(f"{layer}.output.LayerNorm", WIDTH, around=1)
    if labels:
        add("classifier.dense" if roberta else "pooler.dense" if deberta else "bert.pooler.dense", WIDTH, WIDTH)
        add("classifier.out_proj" if roberta else "classifier", len(labels), WIDTH)

    folder.mkdir(parents=True, exist_ok=True)
    stored_as = ml_dtypes.bfloat16 if dtype == "bfloat16" else dtype
    save_file({name: values.astype(stored_as) for name, values in tensors.items()}, folder / "model.safetensors")
    config = {
        "model_type": kind,
        "vocab_size": len(WORDS),
        "hidden_size": WIDTH,
        "intermediate_size": 96,
        "num_attention_heads": 4,
        "num_hidden_layers": 2,
        "max_position_embeddings": 64,
        "type_vocab_size": 0 if deberta else 1 if roberta else 2,
        "id2label": dict(enumerate(labels)),
    }
    return _describe(folder, config | (DEBERTA_V3 if deberta else {}))


def _write(folder, nodes, constants, config):
    folder.mkdir(parents=True, exist_ok=True)
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(values, name) for name, values in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 14)], ir_version=9)
    onnx.save(model, folder / "model.onnx")
    return _describe(folder, config)


def _describe(folder, config):
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(json.dumps(config))
    return folder
