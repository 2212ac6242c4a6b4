"""Writes the answer about some chosen entries: one sentence each, a list, a count or a span."""

from dataclasses import replace

from agent.answering.computed.introduction import own_words, position
from agent.answering.computed.questions import LAST_YEAR, Ask, Order
from agent.answering.computed.selecting import Selection
from agent.answering.computed.wording import Wording
from agent.answering.reply import Citation, Sentence
from knowledge.record import Entry, Kind, record_of
from knowledge.record.labels import dating
from knowledge.record.mentions import mentions_in
from knowledge.record.spans import span_of
from knowledge.snapshot import Snapshot

LONGEST_LIST = 50
LISTED_WITH_A_COUNT = 8
DETAIL_CHARS = 600


def sentences_for(chosen: Selection, knowledge: Snapshot, wording: Wording) -> list[Sentence]:
    question, entries = chosen.question, chosen.entries
    if question.ask is Ask.SPAN:
        return _span(chosen, knowledge, wording)
    if question.ask is Ask.COUNT or not (question.order or chosen.is_named) or len(entries) > LONGEST_LIST:
        return _listing(chosen, wording) + _caveats(chosen, wording)
    if question.order is Order.CURRENT and not entries[0].period.is_current(wording.today):
        return [wording.sentence("no_current", entries), *_each(entries, wording), *own_words(knowledge)]
    sentences = _in_order(chosen, wording)
    if len(entries) == 1 and question.ask is Ask.SINCE and (span := span_of([entries[0].period], wording.today)):
        sentences.append(wording.sentence("span_of_one", entries, duration=wording.duration(span)))
    if len(entries) == 1 and (question.says("doing", "describe") or (question.says("about") and not question.subject)):
        sentences += _details(entries[0])
    if chosen.is_named and chosen.kind is Kind.JOB and question.in_the_present:
        sentences += _instead(entries, knowledge, wording)
    return sentences + _caveats(chosen, wording)


def _each(entries: list[Entry], wording: Wording) -> list[Sentence]:
    return [position(entry, wording) for entry in entries]


def _in_order(chosen: Selection, wording: Wording) -> list[Sentence]:
    entries, order = chosen.entries, chosen.question.order
    is_plain = order in (None, Order.CURRENT) or (order is Order.LAST and chosen.kind is Kind.JOB)
    if is_plain and len(entries) <= 3:
        return _each(entries, wording)
    if is_plain:
        return _listing(chosen, wording) if order is None else list(map(wording.item, entries))
    if chosen.anchor:
        lead = wording.phrase(f"parts.{order}", entry=wording.entry(chosen.anchor))
    else:
        form = f"{Order.LATEST if order is Order.LAST else order}_{wording.plural(len(entries))}"
        is_worded = order in (Order.FIRST, Order.LAST, Order.LATEST)
        what = wording.phrase(f"{chosen.kind}.{form}" if is_worded else f"parts.{form}")
        lead = wording.phrase("parts.in_the_documents", what=what + _limits(chosen, wording))
    cited = [*entries, *filter(None, [chosen.anchor])]
    if len(entries) == 1:
        return [wording.sentence("lead_and_entry", cited, lead=lead, entry=wording.entry(entries[0]))]
    return [wording.sentence("lead", cited, lead=lead), *map(wording.item, entries)]


def _listing(chosen: Selection, wording: Wording) -> list[Sentence]:
    entries, question = chosen.entries, chosen.question
    what = wording.counted(chosen.kind, len(entries)) + _limits(chosen, wording)
    if question.ask is Ask.COUNT and question.says("employer"):
        employers = {entry.organisation.partition(",")[0].casefold() for entry in entries}
        if "" in employers:
            return []
        what = wording.phrase(f"parts.employers_{wording.plural(len(employers))}", what=what, number=len(employers))
    if question.ask is Ask.COUNT and len(entries) > LISTED_WITH_A_COUNT:
        return [wording.sentence("count", entries, what=what)]
    lead = wording.sentence("list" if len(entries) <= LONGEST_LIST else "cut", entries, what=what, number=LONGEST_LIST)
    return [lead, *map(wording.item, entries[:LONGEST_LIST])]


def _limits(chosen: Selection, wording: Wording) -> str:
    """The filters as they were applied, so that the visitor sees what was counted."""
    limits, years = [], chosen.question.years
    if chosen.place:
        limits.append(wording.phrase("limits.place", place=chosen.place))
    if years:
        form = "since" if years.stop == LAST_YEAR else "until" if not years.start else "between"
        limits.append(wording.phrase(f"limits.{'in' if len(years) == 1 else form}", first=years[0], last=years[-1]))
    if chosen.topic:
        form = "title" if chosen.kind is Kind.POST else f"topic_{wording.plural(len(chosen.entries))}"
        limits.append(wording.phrase(f"limits.{form}", topic=chosen.topic))
    return "".join(limit if limit.startswith(",") else f" {limit}" for limit in limits)


def _caveats(chosen: Selection, wording: Wording) -> list[Sentence]:
    notes = []
    if chosen.undated and chosen.question.order is not Order.CURRENT:
        notes.append(wording.sentence("undated", chosen.entries, what=wording.counted(chosen.kind, chosen.undated)))
    if chosen.unread:
        cited = tuple(Citation.of(line.excerpt, line.text) for line in chosen.unread[:3])
        notes.append(replace(wording.sentence("unread", []), citations=cited))
    return [replace(note, opens="paragraph") for note in notes]


def span_sentence(entries: list[Entry], wording: Wording, *, topic: str = "", place: str = "") -> Sentence | None:
    """Says what was measured. None where an entry's dates give no length."""
    if not (span := span_of([entry.period for entry in entries], wording.today)):
        return None
    form = wording.plural(len(entries))
    what = wording.counted(entries[0].kind if len({entry.kind for entry in entries}) == 1 else Kind.JOB, len(entries))
    limit = wording.phrase(f"limits.topic_{form}", topic=topic) if topic else ""
    limit = limit or (wording.phrase("limits.place", place=place) if place else "")
    what += limit if limit.startswith(",") or not limit else f" {limit}"
    key = "span_overlapping" if span.overlaps else f"span_{form}"
    return wording.sentence(key, entries, what=what, duration=wording.duration(span))


def _span(chosen: Selection, knowledge: Snapshot, wording: Wording) -> list[Sentence]:
    entries = chosen.entries
    if len(entries) == 1 and not chosen.topic and (chosen.is_named or chosen.question.order):
        span = span_of([entries[0].period], wording.today)
        length = [wording.sentence("span_of_one", entries, duration=wording.duration(span))] if span else []
        return _each(entries, wording) + length
    if chosen.question.order or not (lead := span_sentence(entries, wording, topic=chosen.topic, place=chosen.place)):
        return []
    return [lead, *map(wording.item, entries[:LONGEST_LIST]), *_elsewhere(chosen, knowledge, wording)]


def _elsewhere(chosen: Selection, knowledge: Snapshot, wording: Wording) -> list[Sentence]:
    """A list of skills may name what the jobs leave out, and a span alone would then sell the owner short."""
    if not chosen.topic:
        return []
    dated = {line for entry in record_of(knowledge).entries if entry.kind.is_position for line in entry.lines}
    cvs = {entry.lines[0].excerpt.document for entry in chosen.entries}
    excerpts = sorted(knowledge.excerpts.values(), key=lambda excerpt: excerpt.document not in cvs)
    found = next((each for each in mentions_in(excerpts, chosen.question.subject) if each.line not in dated), None)
    if found is None:
        return []
    quote = Sentence.quoting(found.line.excerpt, found.sentence)
    lead = wording.sentence("elsewhere", [], topic=chosen.topic)
    return [replace(lead, citations=quote.citations, opens="paragraph"), quote]


def _details(entry: Entry) -> list[Sentence]:
    quotes, room = [], DETAIL_CHARS
    for line in entry.lines:
        if dating(line.text) or line.text in entry.label:
            continue
        if (room := room - len(line.text)) < 0:
            break
        quotes.append(replace(Sentence.quoting(line.excerpt, line.text), opens="item"))
    return quotes


def _instead(entries: list[Entry], knowledge: Snapshot, wording: Wording) -> list[Sentence]:
    """Who asks in the present tense about an ended job also learns the current one."""
    if not all(entry.period.has_ended(wording.today) for entry in entries):
        return []
    return _each(
        [job for job in record_of(knowledge).of_kind(Kind.JOB) if job.period.is_current(wording.today)], wording
    )
