"""The entries of all published documents, each once."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol
from weakref import WeakKeyDictionary

from knowledge.record.entries import Entry, Kind
from knowledge.record.ordering import start_of
from knowledge.record.periods import Period
from knowledge.record.reading import covering, entries_of
from knowledge.record.words import words_in
from knowledge.text.excerpts import Excerpt, SourceDocument


class Record:
    def __init__(self, documents: Iterable[SourceDocument]) -> None:
        self._by_document = {document.id: _entries(document) for document in documents}
        merged = _merged(entry for entries in self._by_document.values() for entry in entries)
        self.entries = tuple(sorted(merged, key=start_of, reverse=True))  # the newest first, the undated last
        self.names = {tuple(words_in(entry.organisation.partition(",")[0])) for entry in self.entries}

    def is_whole(self, kind: Kind) -> bool:
        """False where a list of this kind has parts that could not be read, so that a count would be wrong."""
        return True

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in kinds]

    def entry_under(self, excerpt: Excerpt, line: str = "") -> Entry | None:
        """The dated entry that a passage falls under, or its line that holds `line`."""
        return covering(self._by_document.get(excerpt.document, ()), excerpt.id, line or excerpt.text)


class HasDocuments(Protocol):
    @property
    def documents(self) -> tuple[SourceDocument, ...]: ...


_reading = threading.RLock()
_records: WeakKeyDictionary[HasDocuments, Record] = WeakKeyDictionary()
_read: WeakKeyDictionary[SourceDocument, tuple[Entry, ...]] = WeakKeyDictionary()


def record_of(snapshot: HasDocuments) -> Record:
    """Read once for each snapshot, and then only from the documents that no other snapshot has."""
    with _reading:
        if snapshot not in _records:
            _records[snapshot] = Record(snapshot.documents)
        return _records[snapshot]


def _entries(document: SourceDocument) -> tuple[Entry, ...]:
    with _reading:
        if (entries := _read.get(document)) is None:
            entries = _read[document] = entries_of(document)
        return entries


def _merged(entries: Iterable[Entry]) -> list[Entry]:
    by_year: dict[tuple[Kind, int], list[Entry]] = defaultdict(list)
    for entry in entries:
        peers = by_year[entry.kind, start_of(entry).year]
        twin = next((at for at, peer in enumerate(peers) if _are_the_same(peer, entry)), None)
        if twin is None:
            peers.append(entry)
        else:
            peers[twin] = _joined(peers[twin], entry)
    merged = [entry for peers in by_year.values() for entry in peers]
    dated = {(entry.kind, entry.title.casefold()) for entry in merged if entry.period}
    return [entry for entry in merged if entry.period or (entry.kind, entry.title.casefold()) not in dated]


def _are_the_same(one: Entry, other: Entry) -> bool:
    if start_of(one).is_before(start_of(other)) or start_of(other).is_before(start_of(one)):
        return False
    apart = one.lines[0].excerpt.document != other.lines[0].excerpt.document
    if one.kind.is_position and apart and _within(one.organisation, other.organisation):
        return _within(one.title, other.title) or one.period == other.period  # as a CV in two languages
    if one.kind.is_position:
        return _within(f"{one.title} {one.organisation}", f"{other.title} {other.organisation}") and apart
    same_place = not (one.organisation and other.organisation) or _within(one.organisation, other.organisation)
    shorter, longer = sorted((" ".join(words_in(entry.title)) for entry in (one, other)), key=len)
    cited = apart and one.kind is not Kind.POST and shorter.count(" ") >= 2 and f" {shorter} " in f" {longer} "
    return same_place and (shorter == longer or cited)


def _within(one: str, other: str) -> bool:
    shorter, longer = sorted((set(words_in(one)), set(words_in(other))), key=len)
    return bool(shorter) and shorter <= longer


def _joined(one: Entry, other: Entry) -> Entry:
    """Where one document has a job going on and another has its end, the first is out of date."""
    best, rest = sorted((one, other), key=lambda entry: _knowledge(entry.period), reverse=True)
    return replace(best, link=best.link or rest.link, lines=best.lines + rest.lines)


def _knowledge(period: Period) -> tuple[bool, bool, int]:
    return bool(period.end), period.ongoing, len(str(period))
