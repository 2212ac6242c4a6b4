"""Turns safetensors weights into an ONNX graph. The only code that needs PyTorch."""

import logging
import warnings
from pathlib import Path
from typing import Any

from knowledge.local_models.catalog import ModelError, Role
from knowledge.local_models.runtime import LONGEST_INPUT

INPUTS = ["input_ids", "token_type_ids"]  # nothing is ever padded, so there is no attention mask


def export(folder: Path, role: Role) -> Path:
    """Returns the graph, which is written into the same folder."""
    try:
        import onnxscript  # noqa: F401 - torch.onnx asks for it only at the end
        import torch
        import transformers
    except ImportError as error:
        raise ModelError(
            "This model has no ONNX file, and converting it needs the `export` extra. "
            "In a checkout, run `make models`; docs/models.md covers other installs."
        ) from error

    class FirstOutput(torch.nn.Module):
        def __init__(self, model: torch.nn.Module) -> None:
            super().__init__()
            self.model = model

        def forward(self, input_ids: Any, token_type_ids: Any) -> Any:
            return self.model(input_ids=input_ids, token_type_ids=token_type_ids)[0]

    transformers.logging.disable_progress_bar()
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    kind = transformers.AutoModel if role.task == "embedding" else transformers.AutoModelForSequenceClassification
    example = torch.full((1, 16), 5)
    length = {1: torch.export.Dim("tokens", min=2, max=LONGEST_INPUT)}
    graph = folder / "exported.onnx"
    try:
        model = kind.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager")
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                FirstOutput(model).eval(),
                (example, torch.zeros_like(example)),
                graph,
                input_names=INPUTS,
                dynamic_shapes=(length, length),
                verbose=False,
            )
    except (ValueError, TypeError, RuntimeError) as error:
        raise ModelError(f"The model cannot be converted to ONNX: {str(error).strip().splitlines()[0]}") from error
    return graph
