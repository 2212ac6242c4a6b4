"""Notices a model whose files changed after it was built. Damaged weights may well load, and then judge at random."""

import hashlib
import json
from pathlib import Path

from knowledge.local_models.catalog import ModelError, ModelFiles


def record(files: ModelFiles) -> None:
    files.checksums.write_text(json.dumps({file.name: sha256(file) for file in files.folder.iterdir()}, indent=2))


def verify(files: ModelFiles) -> None:
    """The owner's own folders, and those of earlier releases, have no checksums."""
    if not files.checksums.exists():
        return
    try:
        recorded = dict(json.loads(files.checksums.read_bytes()))
        whole = all(sha256(files.folder / name) == checksum for name, checksum in recorded.items())
    except (OSError, ValueError, TypeError):
        whole = False
    if not whole:
        raise ModelError(f"The model in {files.folder} is damaged. Run `twin models` to fetch it anew.")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
