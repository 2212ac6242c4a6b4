"""Lines under a heading such as "Talks" that look like entries and were not read. They make a count unsure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.record import labels
from knowledge.record.dates import periods_in
from knowledge.record.entries import Entry, Kind, Line
from knowledge.record.sections import Section, sections_of
from knowledge.text.excerpts import SourceDocument

UNREAD_LIST = 2  # names in a section without any entry


@dataclass(frozen=True, kw_only=True)
class Gap:
    kind: Kind
    line: Line
    year: int | None  # the latest that the line gives


def gaps_in(document: SourceDocument, entries: Sequence[Entry]) -> Iterator[Gap]:
    if entries and entries[0].is_a_page:
        return
    read = {line for entry in entries if entry.kind is not Kind.OTHER for line in entry.lines}
    read -= {line for entry in entries if entry.period.end for line in entry.lines[1:] if _goes_on(line)}
    dating = {entry.lines[0] for entry in entries if entry.kind is not Kind.OTHER}
    for section in sections_of(document):
        if len(section.kinds) == 1 and Kind.OTHER not in section.kinds and not section.is_guessed:
            [kind] = section.kinds
            unread = _unread_works(section, read) if section.holds_works else _unread_positions(section, dating, read)
            yield from (Gap(kind=kind, line=line, year=_year(line)) for line in unread)
        elif section.in_profile and not section.kinds:  # a job under no heading, with a title that we do not know
            lines = (entry.lines[0] for entry in entries if _may_be_a_job(entry) and entry.lines[0] in section.lines)
            yield from (Gap(kind=Kind.JOB, line=line, year=_year(line)) for line in lines)


def _may_be_a_job(entry: Entry) -> bool:
    return entry.kind is Kind.OTHER and entry.period.is_range and bool(entry.organisation)


def _goes_on(line: Line) -> bool:
    """Such a line below an entry that has ended is no part of it."""
    return bool((found := labels.dating(line.text)) and found.period.ongoing)


def _unread_positions(section: Section, dating: set[Line], read: set[Line]) -> list[Line]:
    return [line for line in section.lines if line not in dating and _may_be_a_position(line.text, line in read)]


def _may_be_a_position(text: str, is_read: bool) -> bool:
    """A range that opens or closes a line, or "Current:" in its place. One in the middle is part of a description."""
    has_a_role = labels.has_word(text, "role")
    if not (found := labels.dating(text)):
        return has_a_role and labels.says_now(text)
    return found.period.is_range and (not is_read or (has_a_role and not found.before))


def _unread_works(section: Section, read: set[Line]) -> list[Line]:
    unread = [line for line in section.lines if line not in read]
    names = [line for line in unread if labels.is_name(line.text) and ": " not in line.text]
    entries = len(section.lines) - len(unread)
    are_items = len(names) < entries / 2  # else each entry has a second line
    are_items |= not (entries or section.headings) and len(names) >= UNREAD_LIST
    return [line for line in unread if labels.dating(line.text) or (are_items and line in names)]


def _year(line: Line) -> int | None:
    periods = [dated.period for dated in periods_in(line.text)]
    years = [when.year for period in periods for when in (period.start, period.end) if when]
    return None if any(period.ongoing for period in periods) else max(years, default=None)
