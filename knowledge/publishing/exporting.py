"""Writes the published documents as Markdown files that import as the same documents."""

import re
from pathlib import Path

import yaml
from django.utils.text import slugify

from knowledge.importing.readers.front_matter import SOURCE_KEY
from knowledge.models import Document, Version

# The number keeps the documents' order through an import, which reads a folder in sorted order.
EXPORTED_NAME = re.compile(r"\d{4,}-[a-z0-9_-]+\.md")
PINNED_KEY = "twin_pinned"


class NothingToExport(Exception):
    """Nothing is published, and the folder holds an earlier export."""


def export_published(*, folder: Path) -> list[Path]:
    """Replaces an earlier export in the folder, so that nothing withdrawn comes back from it. Other files stay."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = {path for path in folder.iterdir() if _was_exported(path)}
    documents = Document.objects.published().select_related("published")
    if earlier and not documents:  # more likely a wrong data folder than a wish, and this may be the only copy
        raise NothingToExport
    written = []
    for number, document in enumerate(documents, start=1):
        assert document.published
        stem = f"{number:04}-{slugify(document.published.title)[:60] or 'document'}"
        path = folder / f"{stem}.md"
        while path.exists() and path not in earlier:
            path = path.with_stem(f"{path.stem}_")
        path.write_text(_with_front_matter(document.published, document), encoding="utf-8", newline="\n")
        written.append(path)
    for path in earlier.difference(written):
        path.unlink()
    return written


def _with_front_matter(version: Version, document: Document) -> str:
    fields = {
        "title": version.title,
        "url": version.url,
        "date": version.date,
        "language": version.language,
        PINNED_KEY: document.pinned,
        SOURCE_KEY: document.source,
    }
    head = yaml.safe_dump(
        {key: value for key, value in fields.items() if value}, allow_unicode=True, sort_keys=False, width=float("inf")
    )
    return f"---\n{head}---\n\n{version.markdown}\n"


def _was_exported(path: Path) -> bool:
    if not EXPORTED_NAME.fullmatch(path.name) or not path.is_file():
        return False
    return f"\n{SOURCE_KEY}: ".encode() in path.read_bytes().partition(b"\n---")[0]
