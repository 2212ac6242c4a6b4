"""Runs a transformer on onnxruntime."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knowledge.local_models.catalog import ModelError, ModelFiles

LONGEST_INPUT = 512  # tokens


class Network:
    """A tokenizer with its graph. Threads may share one."""

    def __init__(self, files: ModelFiles) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.enable_cpu_mem_arena = False  # an arena never gives back what the longest input took
        options.add_session_config_entry("session.force_spinning_stop", "1")  # threads sleep between runs
        try:
            self.config: dict[str, Any] = json.loads(files.config.read_bytes())
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
            self._session = onnxruntime.InferenceSession(files.graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise ModelError(f"The model in {files.folder} cannot be loaded: {' '.join(str(error).split())}") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a typed "[SEP]" is text, not the real one
        self._inputs = [node.name for node in self._session.get_inputs()]
        self.window: int = min(self.config.get("max_position_embeddings", LONGEST_INPUT), LONGEST_INPUT)

    def count_tokens(self, text: str, pair: str | None = None) -> int:
        return len(self._tokenizer.encode(text, pair))

    def run(self, text: str, pair: str | None = None, *, cut_at: int | None = None) -> NDArray[np.float32]:
        """The first output for one text or pair. Without padding, a result never depends on other texts."""
        encoding = self._tokenizer.encode(text, pair)
        columns = {
            "input_ids": encoding.ids,
            "attention_mask": encoding.attention_mask,
            "token_type_ids": encoding.type_ids,
        }
        feed = {name: np.array([columns[name][:cut_at]], dtype=np.int64) for name in self._inputs}
        return self._session.run(None, feed)[0][0]
