"""A document that is one entry as a whole: a post, or a page in a site's folder of talks, papers or projects."""

from urllib.parse import urlsplit

from knowledge.record.dates import periods_in
from knowledge.record.entries import Entry, Kind
from knowledge.record.headings import is_about_the_owner, kinds_named
from knowledge.record.labels import dating
from knowledge.record.periods import Period
from knowledge.record.sections import lines_of
from knowledge.text.excerpts import SourceDocument


def page_entry(document: SourceDocument) -> Entry | None:
    """None for a page such as a CV, even if it has a date."""
    if not document.excerpts or is_about_the_owner(document.title) or kinds_named(document.title):
        return None
    *folders, _ = urlsplit(document.url or "").path.strip("/").split("/")
    kinds = next(filter(None, map(kinds_named, folders)), frozenset())
    kind = next(iter(kinds)) if len(kinds) == 1 else Kind.POST
    kind = Kind.OTHER if kind.is_position else kind
    found = dating(document.date)
    if not found and kind in (Kind.POST, Kind.OTHER):
        return None
    return Entry(
        kind=kind,
        title=document.title,
        period=found.period if found else _in_the_opening(document),
        link=document.url or "",
        label=document.title,
        lines=tuple(line for excerpt in document.excerpts for line in lines_of(excerpt)),
    )


def _in_the_opening(document: SourceDocument) -> Period:
    """As in "Talk given at Port Forum, 17 June 2025." A year alone may be part of any name."""
    periods = {dated.period for dated in periods_in(document.excerpts[0].sentences[0])}
    periods = {period for period in periods if period.start and period.start.month and not period.is_range}
    return periods.pop() if len(periods) == 1 else Period()
