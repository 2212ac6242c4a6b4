"""The entries of all published documents, each once."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Protocol
from weakref import WeakKeyDictionary

from knowledge.languages import DEFAULT
from knowledge.languages.detection import tell_language
from knowledge.record.entries import Entry, Kind
from knowledge.record.gaps import Gap, gaps_in
from knowledge.record.ordering import start_of
from knowledge.record.pages import with_their_folders
from knowledge.record.periods import Period, When
from knowledge.record.reading import covering, entries_of
from knowledge.record.strangers import strangers_passages
from knowledge.record.words import words_in
from knowledge.text.excerpts import Excerpt, SourceDocument

TELLING_WORDS = 4  # a title this long is hardly given to two works
LANGUAGE_FOLDER = re.compile(r"(?<!/)/[a-z]{2}(?:-[a-z]{2})?(?=/.)")


class Record:
    def __init__(self, documents: Iterable[SourceDocument], owner: str = "") -> None:
        by_id = {document.id: document for document in documents}
        read = {id: _entries_and_gaps(document, owner) for id, document in by_id.items()}
        self._by_document = {document: entries for document, (entries, _) in read.items()}
        self._foreign = {passage for id in by_id for passage in strangers_passages(self._by_document[id], by_id[id])}
        self._gaps = [gap for _, gaps in read.values() for gap in gaps if self.is_the_owners(gap.line.excerpt)]
        merged = _merged(
            with_their_folders([entry for entries in self._by_document.values() for entry in entries]), by_id
        )
        self.entries = tuple(sorted(merged, key=start_of, reverse=True))  # the newest first, the undated last
        self.names = {tuple(words_in(name)) for entry in self.entries for name in entry.organisation.split(",")}

    def gaps(self, kind: Kind) -> list[Gap]:
        return [gap for gap in self._gaps if gap.kind is kind]

    def is_the_owners(self, excerpt: Excerpt) -> bool:
        """False for any passage of somebody else's CV."""
        return excerpt.id not in self._foreign

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in kinds]

    def entry_under(self, excerpt: Excerpt, line: str = "") -> Entry | None:
        """The dated entry that a passage falls under, or its line that holds `line`."""
        return covering(self._by_document.get(excerpt.document, ()), excerpt.id, line or excerpt.text)


class HasDocuments(Protocol):
    owner: str

    @property
    def documents(self) -> tuple[SourceDocument, ...]: ...


_reading = threading.RLock()
_records: WeakKeyDictionary[HasDocuments, Record] = WeakKeyDictionary()
_read: WeakKeyDictionary[SourceDocument, dict[str, tuple[tuple[Entry, ...], list[Gap]]]] = WeakKeyDictionary()


def record_of(snapshot: HasDocuments) -> Record:
    """Read once for each snapshot, and then only from the documents that no other snapshot has."""
    with _reading:
        if snapshot not in _records:
            _records[snapshot] = Record(snapshot.documents, snapshot.owner)
        return _records[snapshot]


def _entries_and_gaps(document: SourceDocument, owner: str) -> tuple[tuple[Entry, ...], list[Gap]]:
    with _reading:
        by_owner = _read.setdefault(document, {})
        if owner not in by_owner:
            entries = entries_of(document, owner)
            by_owner[owner] = entries, list(gaps_in(document, entries))
        return by_owner[owner]


def _merged(entries: Iterable[Entry], documents: dict[str, SourceDocument]) -> list[Entry]:
    @cache
    def language(document: str) -> str:
        return tell_language(" ".join(excerpt.text for excerpt in documents[document].excerpts), DEFAULT)

    by_year = _once(
        entries, lambda entry: entry.title if entry.kind is Kind.POST else start_of(entry).year, _are_the_same
    )
    by_title = _once(by_year, lambda entry: _plain(entry.title), _are_versions)
    return _once(by_title, lambda entry: _month(start_of(entry)), partial(_are_translations, language=language))


def _once(
    entries: Iterable[Entry], key: Callable[[Entry], object], same: Callable[[Entry, Entry], bool]
) -> list[Entry]:
    """Joins entries that are the same. Only those of one kind and key are compared."""
    groups: dict[tuple[Kind, object], list[Entry]] = defaultdict(list)
    for entry in entries:
        peers = groups[entry.kind, key(entry)]
        twin = next((at for at, peer in enumerate(peers) if same(peer, entry)), None)
        if twin is None:
            peers.append(entry)
        else:
            peers[twin] = _joined(peers[twin], entry)
    return [entry for peers in groups.values() for entry in peers]


def _are_versions(one: Entry, other: Entry) -> bool:
    """Of two entries with one title: a mention without a date, or a paper from preprint to print."""
    if not (one.period and other.period):
        return not one.kind.is_position or _within(one.organisation, other.organisation)
    return one.kind is Kind.PUBLICATION and _are_apart(one, other) and len(one.title.split()) >= TELLING_WORDS


def _are_translations(one: Entry, other: Entry, language: Callable[[str], str]) -> bool:
    """Of two entries with one start: pages at /fr/fog/ and /fog/, or positions in CVs of two languages."""
    if one.is_a_page and other.is_a_page:
        return one.link != other.link and LANGUAGE_FOLDER.sub("", one.link) == LANGUAGE_FOLDER.sub("", other.link)
    if not (one.kind.is_position and one.period and _are_apart(one, other)):
        return False
    end_together = len({(_month(each.period.end), each.period.ongoing) for each in (one, other)}) == 1
    if not (end_together or _are_at_one_place(one, other)):
        return False
    return language(one.lines[0].excerpt.document) != language(other.lines[0].excerpt.document)


def _month(when: When | None) -> tuple[int, int] | None:
    return (when.year, when.month) if when else None


def _are_the_same(one: Entry, other: Entry) -> bool:
    if start_of(one).is_before(start_of(other)) or start_of(other).is_before(start_of(one)):
        return False
    if one.is_a_page and other.is_a_page and one.link != other.link:
        return False
    apart = _are_apart(one, other)
    if one.kind.is_position and apart and _are_at_one_place(one, other):
        share_a_word = not set(words_in(one.title)).isdisjoint(words_in(other.title))
        return share_a_word or one.period == other.period  # as a CV in two languages
    if one.kind.is_position:
        return _within(f"{one.title} {one.organisation}", f"{other.title} {other.organisation}") and apart
    shorter, longer = sorted((_plain(one.title), _plain(other.title)), key=len)
    if apart and one.kind is not Kind.POST and len(shorter.split()) >= TELLING_WORDS - 1:
        return f" {shorter} " in f" {longer} " or _are_alike(shorter, longer)
    same_place = not (one.organisation and other.organisation) or _within(one.organisation, other.organisation)
    return same_place and shorter == longer


def _are_at_one_place(one: Entry, other: Entry) -> bool:
    """A CV may put the short name in the title, as in "Intern NII: National Institute of Informatics"."""
    return _within(one.organisation, other.organisation) or any(
        each.organisation and set(words_in(each.organisation)) < set(words_in(peer.title))
        for each, peer in [(one, other), (other, one)]
    )


def _are_apart(one: Entry, other: Entry) -> bool:
    return {line.excerpt.document for line in one.lines}.isdisjoint(line.excerpt.document for line in other.lines)


def _are_alike(one: str, other: str) -> bool:
    """But for a slip of the pen. "Part 1" and "Part 2" are two."""
    first, second = set(one.split()), set(other.split())
    differing = first ^ second
    return len(differing) <= 2 < len(first) / 2 and not any(len(word) < 4 for word in differing)


@lru_cache(maxsize=4096)
def _plain(title: str) -> str:
    return " ".join(words_in(title))


def _within(one: str, other: str) -> bool:
    shorter, longer = sorted((set(words_in(one)), set(words_in(other))), key=len)
    return bool(shorter) and shorter <= longer


def _joined(one: Entry, other: Entry) -> Entry:
    """Where one document has a job going on and another has its end, the first is out of date."""
    best, rest = sorted((one, other), key=lambda entry: _knowledge(entry.period), reverse=True)
    return replace(
        best,
        link=best.link or rest.link,
        organisation=best.organisation or rest.organisation,
        lines=best.lines + rest.lines,
    )


def _knowledge(period: Period) -> tuple[bool, bool, int, int]:
    return bool(period.end), period.ongoing, period.start.year if period.start else 0, len(str(period))
