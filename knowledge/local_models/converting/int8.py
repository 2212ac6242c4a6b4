"""Stores weights in 8 bits, in a way that keeps a model's answers.

onnxruntime's own dynamic quantisation ruins the checker. It takes one scale for a whole activation, in which a few
values are far larger than the rest, and so rounds the rest away. Here each activation is first rotated, which spreads
those values over their neighbours, and then scaled token by token. The weights are rotated back to match.
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from knowledge.local_models.converting.graph import FUSED, Graph
from knowledge.local_models.converting.weights import Floats

BLOCK = 64
ROTATION = reduce(np.kron, [np.array([[1, 1], [1, -1]], dtype=np.float32)] * 6) / 8  # Hadamard: its own inverse
WEIGHT_STEPS = 63  # one bit is left unused, since AVX2 adds pairs of products in 16 bits
STEPS = 127
TINY = np.array(1e-12, dtype=np.float32)


def look_up(graph: Graph, table_in_parts: Iterable[Floats], ids: str) -> str:
    steps, scales = zip(*(_rounded(part, axis=1, steps=STEPS) for part in table_in_parts), strict=True)
    rows = graph.add("Cast", graph.add("Gather", np.concatenate(steps), ids), to=TensorProto.FLOAT)
    return graph.add("Mul", rows, graph.add("Gather", np.concatenate(scales), ids))


def multiply(graph: Graph, activation: str, matrix: Floats) -> str:
    width, outputs = matrix.shape
    if width % BLOCK:
        return graph.add("MatMul", activation, matrix)
    turned_back = np.matmul(ROTATION, matrix.reshape(-1, BLOCK, outputs)).reshape(matrix.shape)
    steps, scales = _rounded(turned_back, axis=0, steps=WEIGHT_STEPS)

    blocks = graph.add("Reshape", activation, [-1, BLOCK])
    rotated = graph.add("Reshape", graph.add("MatMul", blocks, ROTATION), [1, -1, width])
    peaks = graph.add("Add", graph.add("ReduceMax", graph.add("Abs", rotated), axes=[-1]), TINY)
    step, zero = np.array(1 / STEPS, dtype=np.float32), np.array(128, dtype=np.uint8)
    rounded = graph.add("QuantizeLinear", graph.add("Div", rotated, peaks), step, zero)
    product = graph.add("MatMulIntegerToFloat", rounded, steps, step, scales[0], zero, domain=FUSED)
    return graph.add("Mul", product, peaks)


def _rounded(values: Floats, *, axis: int, steps: int) -> tuple[NDArray[np.int8], Floats]:
    scales = np.maximum(np.abs(values).max(axis=axis, keepdims=True), TINY) / steps
    return np.round(values / scales).astype(np.int8), scales
