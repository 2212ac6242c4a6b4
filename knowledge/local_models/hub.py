"""Downloads a model's files from one commit on the hub, and checks each against the hub's hash."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import HfApi, ModelInfo, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError

from knowledge.local_models.catalog import REVISIONS, ModelError
from knowledge.local_models.integrity import sha256

LOOKUP_SECONDS = 5
GIT_HASH_LENGTH = 40


class Repository:
    def __init__(self, name: str, folder: Path, report: Callable[[str], None]) -> None:
        self._hub, self._name, self._folder = HfApi(), name, folder
        pinned = REVISIONS.get(name)
        listing = self._listing(pinned)
        self._commit = listing.sha
        self.offered = {file.rfilename for file in listing.siblings or []}
        if pinned and self._commit != pinned:
            report(f"This hub lacks revision {pinned[:8]}, which the docs measure. Taking its newest.")

    def download(self, file: str) -> Path:
        """A file that arrived in an earlier attempt is kept if it is sound. A damaged one is fetched once more."""
        address = hf_hub_url(self._name, file, revision=self._commit)
        expected = self._hub.get_hf_file_metadata(url=address).etag or ""
        for _ in range(2):
            path = Path(self._hub.hf_hub_download(self._name, file, revision=self._commit, local_dir=self._folder))
            if expected == (_git_hash(path) if len(expected) == GIT_HASH_LENGTH else sha256(path)):
                return path
            path.unlink()
        raise ModelError(f"{file} arrived damaged, as its hash is not the hub's")

    def _listing(self, revision: str | None) -> ModelInfo:
        try:
            return self._hub.model_info(self._name, revision=revision, timeout=LOOKUP_SECONDS)
        except HfHubHTTPError as error:
            if revision is None or error.response.status_code not in (403, 404):
                raise
        return self._listing(None)  # some mirrors keep only the main branch


def _git_hash(path: Path) -> str:
    """How the hub names a small file."""
    return hashlib.sha1(b"blob %d\0" % path.stat().st_size + path.read_bytes()).hexdigest()
