"""The published knowledge at one moment, held in memory by each worker."""

import hashlib
import threading
import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from types import MappingProxyType

import frontmatter

from knowledge.excerpts import Excerpt, Quote, SourceDocument, source_document
from knowledge.models import AVAILABILITY_SOURCE, Document, Passage, Profile, Revision, Version
from knowledge.passages import cut_passages
from knowledge.search.index import Index

__all__ = ["Excerpt", "Quote", "Snapshot", "SourceDocument", "from_folder", "published", "with_changes"]


class Snapshot:
    """Never changes and never touches the database, so any thread may use it for as long as a turn lasts."""

    def __init__(self, *, revision: str, owner: str, documents: Sequence[SourceDocument], availability=()) -> None:
        self.revision = revision
        self.owner = owner
        self.documents = tuple(documents)
        self.availability = availability
        self.excerpts: Mapping[int, Excerpt] = MappingProxyType(
            {excerpt.id: excerpt for document in documents for excerpt in document.excerpts}
        )
        self._index = Index(list(self.excerpts.values()))

    def search(self, query: str, *, earlier: Sequence[str] = (), limit: int = 5) -> list[Excerpt]:
        return self._index.search(query)[:limit]

    def quotes(self, question: str, *, earlier: Sequence[str] = (), max_chars: int = 900) -> list[Quote]:
        quotes = []
        for excerpt in self.search(question):
            if len(excerpt.text) <= max_chars:
                quotes.append(Quote(excerpt=excerpt, text=excerpt.text))
                max_chars -= len(excerpt.text)
        return quotes

    def covers(self, message: str) -> bool:
        return self._index.covers(message)


_building = threading.Lock()
_latest: Snapshot | None = None


def published() -> Snapshot:
    global _latest
    revision = Revision.objects.current()
    with _building:
        if _latest is None or _latest.revision != revision:
            _latest = _build(revision, dict(Document.objects.published().values_list("pk", "published")))
        return _latest


def with_changes(*, publish: Iterable[Version] = (), unpublish: Iterable[Document] = ()) -> Snapshot:
    chosen = dict(Document.objects.published().values_list("pk", "published"))
    chosen |= {version.document_id: version.pk for version in publish}
    for document in unpublish:
        chosen.pop(document.pk, None)
    return _build(uuid.uuid4().hex, chosen)


def from_folder(folder: Path, *, owner: str) -> Snapshot:
    ids, documents = count(1), []
    for path in sorted(Path(folder).rglob("*.md")):
        post = frontmatter.load(str(path), encoding="utf-8-sig")
        documents.append(
            source_document(
                id=str(uuid.uuid5(uuid.NAMESPACE_URL, path.relative_to(folder).as_posix())),
                title=str(post.get("title") or path.stem),
                url=str(post.get("url") or ""),
                passages=[(next(ids), passage.section, passage.text) for passage in cut_passages(post.content)],
            )
        )
    return Snapshot(
        revision=hashlib.sha256(repr(documents).encode()).hexdigest()[:32], owner=owner, documents=documents
    )


def _build(revision: str, chosen: dict[uuid.UUID, int]) -> Snapshot:
    passages = defaultdict(list)
    for version, *row in Passage.objects.filter(version__in=chosen.values()).values_list(
        "version", "pk", "section", "text"
    ):
        passages[version].append(tuple(row))
    documents, availability = [], ()
    versions = Version.objects.filter(pk__in=chosen.values()).select_related("document")
    for version in versions.order_by("document__created_at"):
        documents.append(
            source_document(
                id=str(version.document_id), title=version.title, url=version.url, passages=passages[version.pk]
            )
        )
        if version.document.source == AVAILABILITY_SOURCE:
            availability = documents[-1].excerpts
    return Snapshot(
        revision=revision, owner=Profile.objects.current().name, documents=documents, availability=availability
    )
