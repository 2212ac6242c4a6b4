"""The record: dated entries, such as jobs and talks, read from the documents by rules."""

from knowledge.record.entries import Entry, Kind
from knowledge.record.merging import Record, record_of
from knowledge.record.periods import Period, When
from knowledge.record.reading import entries_in_markdown, entries_of, entry_under

__all__ = [
    "Entry",
    "Kind",
    "Period",
    "Record",
    "When",
    "entries_in_markdown",
    "entries_of",
    "entry_under",
    "record_of",
]
