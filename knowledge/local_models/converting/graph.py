"""An ONNX graph under construction."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Value = str | list[int] | NDArray[Any]  # a node's result by name, or a constant

FUSED = "com.microsoft"  # the domain of onnxruntime's own operators
LARGEST_INLINE = 20_000  # bytes
ALIGNMENT = 64


class Graph:
    """Large constants go straight into a file beside the graph, which onnxruntime maps instead of reading it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._data = path.with_name(f"{path.name}.data")
        self._data.write_bytes(b"")
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Value, **attributes: Any) -> str:
        """Appends a node and returns the name of its result."""
        return self.add_with_results(1, operator, *inputs, **attributes)[0]

    def add_with_results(self, count: int, operator: str, *inputs: Value, **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self._constant(np.asarray(value)) for value in inputs]
        results = [f"{operator}_{len(self._nodes)}_{number}" for number in range(count)]
        self._nodes.append(helper.make_node(operator, names, results, **attributes))
        return results

    def save(self, *, inputs: list[str], output: str) -> None:
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in inputs],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=9), self._path)

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        if values.nbytes <= LARGEST_INLINE:
            self._constants.append(numpy_helper.from_array(values, name))
            return name
        with self._data.open("ab") as file:
            file.write(bytes(-file.tell() % ALIGNMENT))
            place = {"location": self._data.name, "offset": file.tell(), "length": values.nbytes}
            file.write(np.ascontiguousarray(values).data)
        kind = helper.np_dtype_to_tensor_dtype(values.dtype)
        tensor = TensorProto(name=name, dims=values.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name
