"""Brings a model from the hub into TWIN_MODELS_DIR.

All work happens in a folder beside the final one, which appears by one rename. So an interruption leaves either a
whole model or none, and the next attempt keeps the files that had arrived.
"""

import shutil
from collections.abc import Callable
from pathlib import Path

import httpx2
from filelock import FileLock
from huggingface_hub import HfApi
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.utils.tqdm import disable_progress_bars, enable_progress_bars

from knowledge.local_models.catalog import STARTER, ModelError, ModelFiles, Role
from knowledge.local_models.exporting import export
from knowledge.local_models.runtime import Network

SMALL_FILES = ["config.json", "tokenizer.json"]
STARTER_GRAPH = "onnx/model_quantized.onnx"
WEIGHTS = ["onnx/model.onnx", "model.onnx", "model.safetensors"]  # never a pickle: loading one runs its code
LOOKUP_SECONDS = 5


def fetch(files: ModelFiles, role: Role, *, report: Callable[[str], None] | None = None) -> None:
    """Does nothing if the model is there. With `report`, tells each step and shows progress bars."""
    (enable_progress_bars if report else disable_progress_bars)()
    work = files.folder.with_name(f".{files.folder.name}.partial")
    try:
        files.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{work}.lock"):
            if files.present:
                return
            weights = _download(files.name, work / "download")
            built = ModelFiles(name=files.name, folder=work / "built")
            _build(weights, work / "download", built, role, report or (lambda step: None))
            shutil.rmtree(files.folder, ignore_errors=True)  # what is left of a model that lost a file
            built.folder.rename(files.folder)
            shutil.rmtree(work)
    except HfHubHTTPError as error:
        raise ModelError(f"The hub does not give {files.name} (HTTP {error.response.status_code}).") from error
    except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
        raise ModelError(f"The hub cannot be reached for {files.name}: {error}") from error
    except OSError as error:
        raise ModelError(f"{files.name} cannot be fetched: {' '.join(str(error).split())}") from error


def _download(name: str, folder: Path) -> Path:
    """Returns the file with the weights."""
    hub = HfApi()
    repository = hub.model_info(name, timeout=LOOKUP_SECONDS)
    offered = {file.rfilename for file in repository.siblings or []}
    weights = next((file for file in ([STARTER_GRAPH] if name == STARTER else WEIGHTS) if file in offered), None)
    if weights is None or not offered.issuperset(SMALL_FILES):
        raise ModelError(f"{name} must offer config.json, tokenizer.json, and ONNX or safetensors weights.")
    beside = sorted(file for file in offered if file.startswith(weights))  # a large graph has a data file
    for file in [*SMALL_FILES, *beside]:
        hub.hf_hub_download(name, file, revision=repository.sha, local_dir=folder)
    return folder / weights


def _build(weights: Path, download: Path, built: ModelFiles, role: Role, report: Callable[[str], None]) -> None:
    shutil.rmtree(built.folder, ignore_errors=True)
    built.folder.mkdir()
    for name in SMALL_FILES:
        shutil.copy(download / name, built.folder)
    if built.name == STARTER:
        shutil.copy(weights, built.graph)
    else:
        from knowledge.local_models.compressing import compress  # heavy, and a web worker never needs it

        if weights.suffix == ".safetensors":
            report("Converting to ONNX…")
            weights = export(download, role)
        report("Compressing…")
        compress(weights, built.graph)
    for file in built.folder.iterdir():
        shutil.copymode(built.config, file)  # onnx makes its data file private, and the service may run as another user
    Network(built)  # only a model that loads is put in place
