"""Stores a transformer's weights in 8 bits, in a way that keeps its answers.

onnxruntime's own dynamic quantisation ruins the checker. It takes one scale for a whole activation, in which a few
values are far larger than the rest, and so rounds the rest away. Here each activation is first rotated, which spreads
those values over their neighbours, and then scaled token by token. The weights are rotated back to match.
"""

from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from knowledge.local_models.catalog import ModelError

BLOCK = 64
ROTATION = reduce(np.kron, [np.array([[1, 1], [1, -1]], dtype=np.float32)] * 6) / 8  # Hadamard: its own inverse
WEIGHT_STEPS = 63  # one bit is left unused, since AVX2 adds pairs of products in 16 bits
TABLE_STEPS = 127
SMALLEST_TABLE = 1000  # rows; the vocabulary has more, the positions have fewer
TINY = np.float32(1e-12)


def compress(source: Path, target: Path) -> None:
    """Writes the graph to `target` and its weights beside it, where onnxruntime maps them instead of reading them."""
    model = _with_constants_folded(source)
    _Rewriter(model).rewrite()
    onnx.save(model, target, save_as_external_data=True, location=f"{target.name}.data")


def _with_constants_folded(source: Path) -> onnx.ModelProto:
    folded = source.with_name("folded.onnx")
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(folded)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "folded.data")
    try:
        onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise ModelError(f"The model's ONNX file is damaged: {' '.join(str(error).split())}") from error
    return onnx.load(folded)


def _rounded(values: NDArray[Any], *, axis: int, steps: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.abs(values).max(axis=axis, keepdims=True), TINY) / steps
    return np.round(values / scales).astype(np.int8), scales


class _Rewriter:
    def __init__(self, model: onnx.ModelProto) -> None:
        self.graph = model.graph
        self.opset = next(entry.version for entry in model.opset_import if entry.domain == "")
        self.nodes: list[NodeProto] = []
        self.prepared: dict[str, tuple[str, str]] = {}  # query, key and value share one input

    def rewrite(self) -> None:
        matrices = {t.name: t for t in self.graph.initializer if len(t.dims) == 2 and t.data_type == TensorProto.FLOAT}
        for node in self.graph.node:
            table = matrices.get(node.input[0]) if node.op_type == "Gather" else None
            weights = matrices.get(node.input[1]) if node.op_type == "MatMul" else None
            if table is not None and table.dims[0] >= SMALLEST_TABLE:
                self.look_up(node, numpy_helper.to_array(table))
            elif weights is not None and weights.dims[0] % BLOCK == 0:
                self.multiply(node, numpy_helper.to_array(weights))
            else:
                self.nodes.append(node)
        used = {name for node in self.nodes for name in node.input} | {output.name for output in self.graph.output}
        kept = [tensor for tensor in self.graph.initializer if tensor.name in used]
        self.graph.CopyFrom(helper.make_graph(self.nodes, self.graph.name, self.graph.input, self.graph.output, kept))

    def look_up(self, node: NodeProto, table: NDArray[np.float32]) -> None:
        steps, scales = _rounded(table, axis=1, steps=TABLE_STEPS)
        rows = self.add("Cast", self.add("Gather", steps, node.input[1]), to=TensorProto.FLOAT)
        self.add("Mul", rows, self.add("Gather", scales, node.input[1]), output=node.output[0])

    def multiply(self, node: NodeProto, weights: NDArray[np.float32]) -> None:
        rotated = (ROTATION @ weights.reshape(-1, BLOCK, weights.shape[1])).reshape(weights.shape)
        steps, scales = _rounded(rotated, axis=0, steps=WEIGHT_STEPS)
        if node.input[0] not in self.prepared:
            self.prepared[node.input[0]] = self.rotate_and_scale(node.input[0])
        scaled, peaks = self.prepared[node.input[0]]
        product = self.add("DynamicQuantizeMatMul", scaled, steps, scales[0], domain="com.microsoft")
        self.add("Mul", product, peaks, output=node.output[0])

    def rotate_and_scale(self, activation: str) -> tuple[str, str]:
        """The rotated activation with each token divided by its peak, and those peaks."""
        blocks = self.add("Reshape", activation, np.array([-1, BLOCK], dtype=np.int64))
        rotated = self.add("Reshape", self.add("MatMul", blocks, ROTATION), self.add("Shape", activation))
        sizes = self.add("Abs", rotated)
        if self.opset >= 18:
            largest = self.add("ReduceMax", sizes, np.array([-1], dtype=np.int64))
        else:
            largest = self.add("ReduceMax", sizes, axes=[-1])
        peaks = self.add("Add", largest, np.array(TINY))
        return self.add("Div", rotated, peaks), peaks

    def add(self, operator: str, *inputs: str | NDArray[Any], output: str = "", **attributes: Any) -> str:
        """Appends a node and returns the name of its result. An array becomes a constant."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = output or f"int8_value_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, values: NDArray[Any]) -> str:
        name = f"int8_constant_{len(self.graph.initializer)}"
        self.graph.initializer.append(numpy_helper.from_array(values, name))
        return name
