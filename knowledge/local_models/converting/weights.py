"""Reads a model's weights one at a time, so that converting never holds them all."""

from collections.abc import Iterator
from pathlib import Path

import ml_dtypes  # noqa: F401 - teaches numpy bfloat16
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]

ROWS_AT_ONCE = 4096


class Weights:
    """By their names in transformers, without the prefix that a model with a head gives its encoder."""

    def __init__(self, path: Path) -> None:
        self._file = safe_open(path, framework="numpy")
        self._names = {_plain(name): name for name in self._file.keys()}  # noqa: SIM118 - it is no dict

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Floats:
        return self._file.get_tensor(self._names[name]).astype(np.float32)

    def layer(self, name: str) -> tuple[Floats, Floats]:
        """The weight and the bias. A matrix comes with a column for each output."""
        return self[f"{name}.weight"].T, self[f"{name}.bias"]

    def in_parts(self, name: str) -> Iterator[Floats]:
        table = self._file.get_slice(self._names[name])
        rows = table.get_shape()[0]
        for start in range(0, rows, ROWS_AT_ONCE):
            yield table[start : min(start + ROWS_AT_ONCE, rows)].astype(np.float32)


def _plain(name: str) -> str:
    first, _, rest = name.partition(".")
    name = rest if first in ("bert", "roberta", "deberta") else name
    return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
