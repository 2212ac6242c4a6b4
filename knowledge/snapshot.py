"""The published knowledge at one moment, which each worker holds in memory."""

import hashlib
import threading
import uuid
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from types import MappingProxyType

from django.db.models import Q

from knowledge.importing.readers import read
from knowledge.local_models.embedding import Embedder, embedder
from knowledge.models import AVAILABILITY_SOURCE, Document, Passage, Profile, Revision, Version
from knowledge.search.documents import IndexedDocument, index_document
from knowledge.search.index import Index
from knowledge.search.quotes import choose_quotes
from knowledge.search.vectors import VectorStore
from knowledge.text.excerpts import Excerpt, Quote, SourceDocument, source_document
from knowledge.text.passages import cut_passages

__all__ = ["Excerpt", "Quote", "Snapshot", "SourceDocument", "from_folder", "published", "with_changes"]

PASSAGES_CONSIDERED = 8


class Snapshot:
    """Never changes and never touches the database, so any thread may use it for as long as a turn lasts."""

    def __init__(
        self,
        *,
        revision: str,
        owner: str,
        indexed: Mapping[Hashable, IndexedDocument],
        model: Embedder | None,
        availability: tuple[Excerpt, ...] = (),
        pinned: frozenset[str] = frozenset(),
    ) -> None:
        self.revision = revision
        self.owner = owner
        self.documents = tuple(each.document for each in indexed.values())
        self.excerpts: Mapping[int, Excerpt] = MappingProxyType(
            {excerpt.id: excerpt for document in self.documents for excerpt in document.excerpts}
        )
        self.availability = availability
        self.pinned = pinned  # the ids of documents
        self._indexed, self._model = indexed, model
        self._index = Index(list(indexed.values()), owner=owner, model=model)

    def search(self, query: str, *, earlier: Sequence[str] = (), limit: int = 5) -> list[Excerpt]:
        """The closest passages, however far off. `earlier` holds the visitor's earlier messages, oldest first."""
        return [match.excerpt for match in self._index.rank(query, earlier=earlier, limit=limit).matches]

    def quotes(self, question: str, *, earlier: Sequence[str] = (), max_chars: int = 900) -> list[Quote]:
        """What a visitor may be shown without a model: the closest sentences, or none when nothing is near."""
        ranking = self._index.rank(question, earlier=earlier, limit=PASSAGES_CONSIDERED)
        if not ranking.near:
            return []
        return choose_quotes(ranking.matches, margin=self._index.calibration.margin, max_chars=max_chars)

    def covers(self, message: str) -> float:
        """The share of the message's distinctive words that the documents have, from 0 to 1. Runs no model."""
        return self._index.covers(message)


_building = threading.Lock()
_latest: Snapshot | None = None


def published() -> Snapshot:
    """Costs one query while nothing has changed. After a change, one thread rebuilds and the others wait for it."""
    global _latest
    model = embedder()
    if snapshot := _latest_if(Revision.objects.current(), model):
        return snapshot
    store = VectorStore()
    with _building:
        # Read before the documents: a change in between then costs a second rebuild, instead of going unnoticed.
        revision = Revision.objects.current()
        snapshot = _latest = _latest_if(revision, model) or _build(_is_published(), revision, model, store)
    store.save()  # outside the lock, for which a thread in the middle of a write transaction may be waiting
    return snapshot


def with_changes(*, publish: Iterable[Version] = (), unpublish: Iterable[Document] = ()) -> Snapshot:
    """The knowledge as it would be after these changes. Stores only vectors, which publishing will need."""
    added = {version.document_id: version.pk for version in publish}
    chosen = (_is_published() & ~Q(document__in=added)) | Q(pk__in=added.values())
    removed = sorted(document.pk for document in unpublish)
    revision = _digest([Revision.objects.current(), sorted(added.values()), removed])
    store = VectorStore()
    snapshot = _build(chosen & ~Q(document__in=removed), revision, embedder(), store)
    store.save()
    return snapshot


def from_folder(folder: Path, *, owner: str) -> Snapshot:
    """The Markdown files of a folder, without the database."""
    model, passage_ids = embedder(), count(1)
    indexed: dict[Hashable, IndexedDocument] = {}
    for path in sorted(folder.rglob("*.md")):
        [post] = read(path.read_bytes(), name=path.name)
        document = source_document(
            id=str(uuid.uuid5(uuid.NAMESPACE_URL, path.relative_to(folder).as_posix())),
            title=post.title,
            url=post.url,
            date=post.date,
            passages=[(next(passage_ids), passage.section, passage.text) for passage in cut_passages(post.markdown)],
        )
        indexed[path] = index_document(document, model.embed if model else None)
    revision = _digest([owner, *(each.document for each in indexed.values())])
    return Snapshot(revision=revision, owner=owner, indexed=indexed, model=model)


def _latest_if(revision: str, model: Embedder | None) -> Snapshot | None:
    latest = _latest
    return latest if latest and latest.revision == revision and latest._model is model else None


def _is_published() -> Q:
    return Q(pk__in=Document.objects.published().values("published"))


def _build(versions: Q, revision: str, model: Embedder | None, store: VectorStore) -> Snapshot:
    """Versions never change, so those that the latest snapshot has are neither read nor indexed again."""
    latest = _latest
    reusable = latest._indexed if latest and latest._model is model else {}
    indexed: dict[Hashable, IndexedDocument] = {}
    availability: tuple[Excerpt, ...] = ()
    rows = Version.objects.filter(versions).order_by("document__created_at", "document__source")
    for row in rows.values_list(
        "pk", "created_at", "document_id", "document__source", "title", "url", "date", named=True
    ):
        key = row.pk, row.created_at  # a restored backup hands out the same pk again
        if key in reusable:
            indexed[key] = reusable[key]
        else:
            passages = Passage.objects.filter(version=row.pk).values_list("pk", "section", "text")
            document = source_document(
                id=str(row.document_id), title=row.title, url=row.url, date=row.date, passages=passages
            )
            indexed[key] = index_document(document, partial(store.embed, model, document.id) if model else None)
        if row.document__source == AVAILABILITY_SOURCE:
            availability = indexed[key].document.excerpts
    owner = Profile.objects.current().name
    pinned = frozenset(map(str, Document.objects.filter(pinned=True).values_list("pk", flat=True)))
    return Snapshot(
        revision=revision, owner=owner, indexed=indexed, model=model, availability=availability, pinned=pinned
    )


def _digest(values: list[object]) -> str:
    return hashlib.blake2b(repr(values).encode(), digest_size=16).hexdigest()
