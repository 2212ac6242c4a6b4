"""Finds the entries that a question is about, or nothing where that is not sure."""

from dataclasses import dataclass, replace
from datetime import date

from agent.answering.computed.questions import Ask, Order, Question
from knowledge.record import Entry, Kind, Record, When
from knowledge.record.entries import Line
from knowledge.record.gaps import Gap
from knowledge.record.mentions import mention_in, spelling_in
from knowledge.record.ordering import earliest, latest, neighbours, start_of
from knowledge.record.words import folded, words_in

DEGREES = ("bachelor", "master", "doctorate")


@dataclass(frozen=True, kw_only=True)
class Selection:
    question: Question  # with what it took over from the one before
    kind: Kind
    entries: list[Entry]  # the newest first
    place: str = ""  # the organisation that the question named
    role: str = ""
    topic: str = ""  # as the documents spell it
    anchor: Entry | None = None  # what "before" or "after" starts from
    is_named: bool = False  # the question points at these entries, instead of asking which there are
    undated: int = 0  # entries that may belong here, but have no date to tell by
    unread: tuple[Line, ...] = ()  # lines that may be further entries


def select(question: Question, record: Record, *, earlier: Selection | None, today: date) -> Selection | None:
    if earlier and not question.stands_alone and question.order not in (Order.BEFORE, Order.AFTER, Order.NEXT):
        return _follow_up(question, earlier, record, today)
    if question.says("that", "those") and not earlier:
        return None
    kind = question.kind or (earlier.kind if earlier else Kind.JOB)
    if not (question.kind or earlier or _implies_a_job(question)) or not _makes_sense(question, kind):
        return None
    everything = record.of_kind(kind, *[Kind.VOLUNTEERING] * (kind is Kind.JOB and bool(question.subject)))
    chosen = _by_subject(Selection(question=question, kind=kind, entries=_by_degree(question, everything)))
    if chosen is None or not chosen.entries:
        return None
    if question.order in (Order.BEFORE, Order.AFTER) or (question.order is Order.NEXT and kind.is_position):
        chosen = _beside(chosen, earlier, everything, today)
    else:
        chosen = _by_order(_by_years(chosen, today), today)
    return _despite_gaps(chosen, record.gaps(kind)) if chosen and chosen.entries else None


def _despite_gaps(chosen: Selection, gaps: list[Gap]) -> Selection | None:
    """A list can say that lines were not read. A span or a "first" would just be wrong."""
    question = chosen.question
    if not gaps or question.order is Order.CURRENT or (chosen.is_named and question.ask is not Ask.SPAN):
        return chosen
    if question.order in (Order.LATEST, Order.LAST):
        oldest = min(start_of(entry).year for entry in chosen.entries)
        if any(gap.year is not None and gap.year >= oldest for gap in gaps):
            return None
        gaps = [gap for gap in gaps if gap.year is None]
        return None if gaps and chosen.kind.is_position else replace(chosen, unread=tuple(gap.line for gap in gaps))
    if question.order or question.ask is Ask.SPAN:
        return None
    inside = [gap.line for gap in gaps if not (gap.year and question.years and gap.year < question.years.start)]
    return replace(chosen, unread=tuple(inside))


def _implies_a_job(question: Question) -> bool:
    """As "How long was she at Acme?" and "What does she do?" do."""
    if question.subject:
        is_about_time = question.ask in (Ask.SPAN, Ask.SINCE, Ask.WHEN)
        return is_about_time or question.says("doing") or question.order in (Order.BEFORE, Order.AFTER, Order.CURRENT)
    is_placed = question.in_the_present or question.order in (Order.BEFORE, Order.AFTER) or bool(question.years)
    return question.says("doing") and question.says("what") and question.says("owner") and is_placed


def _makes_sense(question: Question, kind: Kind) -> bool:
    """Known words can still ask what dates do not tell: "When does she work?", "How long was her talk?"."""
    is_timed = question.ask in (Ask.SPAN, Ask.SINCE)
    has_noun = question.says("one", "many")
    if question.number and question.order not in (Order.FIRST, Order.LAST, Order.LATEST):
        return False
    if question.ask is Ask.COUNT and (question.order or not has_noun):
        return False
    if question.ask is Ask.WHEN and question.in_the_present and question.order is not Order.NEXT:
        return False
    if not kind.is_position:
        is_for_positions = is_timed or question.says("start", "end") or question.order is Order.PREVIOUS
        return not is_for_positions and (has_noun or bool(question.order or question.years or question.subject))
    if is_timed and question.years:
        return False
    if question.says("start", "end") and question.ask is Ask.WHICH and not question.says("where", "study"):
        return False
    if kind is Kind.JOB and question.says("verb") and not has_noun and question.ask is Ask.WHICH:
        return question.says("where", "doing") or bool(question.subject) or question.order is Order.CURRENT
    return True


def _follow_up(question: Question, earlier: Selection, record: Record, today: date) -> Selection | None:
    """Such as "Since when?", "List them", "And in 2023?" or "And the first?"."""
    if question.subject or question.kind not in (None, earlier.kind):
        return None
    if question.years or question.order:
        if question.says("that", "doing") or (question.says("where", "when") and not question.kind):
            return None
        asked = earlier.question
        again = replace(
            asked,
            ask=asked.ask if question.years and question.ask is Ask.WHICH else question.ask,
            kind=earlier.kind,
            order=question.order,
            years=question.years or (asked.years if question.says("those") else None),
            number=question.number,
            meanings=asked.meanings - {"that", "those", "present", "many"} | {"one"} | (question.meanings & {"many"}),
        )
        return None if earlier.is_named or earlier.anchor else select(again, record, earlier=None, today=today)
    if not _makes_sense(replace(question, meanings=question.meanings | {"one"}), earlier.kind):
        return None
    question = replace(question, years=earlier.question.years)
    if len(earlier.entries) > 1 or question.says("those"):
        wants_all = question.ask in (Ask.COUNT, Ask.LINK) or (question.ask is Ask.WHICH and question.says("those"))
        return replace(earlier, question=question) if wants_all and not earlier.question.order else None
    is_bare_where = question.says("where") and not question.says("present", "doing")
    if question.ask is Ask.COUNT or (
        question.ask is Ask.WHICH and not (question.says("doing", "one", "describe") or is_bare_where)
    ):
        return None
    return None if earlier.topic and earlier.kind.is_position else replace(earlier, question=question, is_named=True)


def _by_degree(question: Question, entries: list[Entry]) -> list[Entry]:
    degrees = [folded("degrees", degree) for degree in DEGREES if question.says(degree)]
    return [
        entry
        for entry in entries
        if not degrees or any(not words.isdisjoint(words_in(entry.label.replace(".", ""))) for words in degrees)
    ]


def _by_subject(chosen: Selection) -> Selection | None:
    question = chosen.question
    if not question.subject:
        return replace(chosen, is_named=question.says(*DEGREES))
    fields = 1 if "town" in question.subject_is else None  # "in Utrecht" does not mean "Acme, Utrecht"
    at_place = [
        each
        for each in chosen.entries
        if any(_is_called(name, question.subject) for name in (each.organisation or each.title).split(",")[:fields])
    ]
    if at_place and "place" in question.subject_is and (chosen.kind.is_position or at_place[0].organisation):
        places = {each.organisation for each in at_place}
        name = at_place[0].organisation or at_place[0].title
        place = name if len(places) == 1 and "" not in places else spelling_in(name, question.subject)
        return replace(chosen, entries=at_place, place=place, is_named=True)
    in_role = [each for each in chosen.entries if spelling_in(each.title, question.subject)]
    if in_role and "role" in question.subject_is and chosen.kind.is_position:
        return replace(chosen, entries=in_role, role=spelling_in(in_role[0].title, question.subject), is_named=True)
    if "topic" not in question.subject_is or (chosen.kind.is_position and not _asks_about_a_topic(question)):
        return None
    mentions = [(each, found) for each in chosen.entries if (found := mention_in(each, question.subject))]
    return replace(chosen, entries=[each for each, _ in mentions], topic=mentions[0][1].spelling) if mentions else None


def _is_called(name: str, subject: tuple[str, ...]) -> bool:
    words = [word for word in words_in(name) if word not in folded("labels", "article")]
    named = [word for word in subject if word not in folded("labels", "article")]
    return bool(named) and (words[: len(named)] == named or (words[-len(named) :] == named and _is_school(name)))


def _is_school(name: str) -> bool:
    return not folded("labels", "school").isdisjoint(words_in(name)[:2])


def _asks_about_a_topic(question: Question) -> bool:
    """Passages answer "What is her experience with Kafka?" better than a list of jobs does."""
    return question.ask is Ask.SPAN and question.order is None


def _by_years(chosen: Selection, today: date) -> Selection:
    if (years := chosen.question.years) is None:
        return chosen
    dated = [entry for entry in chosen.entries if entry.period]
    inside = [entry for entry in dated if entry.period.touches(years, today)]
    return replace(chosen, entries=inside, undated=len(chosen.entries) - len(dated))


def _by_order(chosen: Selection, today: date) -> Selection | None:
    question, kind = chosen.question, chosen.kind
    order = question.order or _implied_order(chosen)
    if order is None:
        return chosen
    dated = [entry for entry in chosen.entries if entry.period.start]
    begun = [entry for entry in dated if not When.on(today).is_before(entry.period.start or When(0))]
    current = [entry for entry in begun if entry.period.is_current(today)]
    ended = [entry for entry in begun if entry.period.end and entry not in current]
    undated = chosen.undated + len(chosen.entries) - len(dated)
    number = question.number or (3 if question.says("many") else 1)
    if order is Order.CURRENT and (current or kind is not Kind.JOB):
        entries = current
    elif order is Order.CURRENT and chosen.is_named:  # "Does she still work at Acme?"
        entries, order = begun, None
    elif undated and kind.is_position:
        return None
    elif order is Order.PREVIOUS:
        entries = ended if number > 1 else latest(ended, 1, today) if current else []
    elif order is Order.FIRST:
        entries = earliest(begun, number)
    elif order is Order.NEXT:
        entries = [entry for entry in dated if entry not in begun]
    else:
        entries = latest(begun, number, today)
        if order is Order.LAST and kind is Kind.JOB and current and number == 1:
            entries += latest(ended, 1, today)
    return replace(chosen, question=replace(question, order=order), entries=entries, undated=undated)


def _implied_order(chosen: Selection) -> Order | None:
    question = chosen.question
    if chosen.kind is not Kind.JOB or question.subject or question.years or question.ask in (Ask.COUNT, Ask.SPAN):
        return None
    if question.says("start"):
        return Order.FIRST if question.says("verb", "experience") else Order.CURRENT
    is_about_now = question.in_the_present and not question.says("many", "experience")
    return Order.CURRENT if is_about_now and question.ask is not Ask.SINCE else None


def _beside(chosen: Selection, earlier: Selection | None, everything: list[Entry], today: date) -> Selection | None:
    """What came before or after a named entry, the one just spoken of, or the current job."""
    question = chosen.question
    is_before = question.order is Order.BEFORE
    if chosen.is_named:
        anchors = chosen.entries
    elif earlier and not question.says("current"):
        anchors = (
            earlier.entries if earlier.kind is chosen.kind and (earlier.place or len(earlier.entries) == 1) else []
        )
    else:
        anchors = [entry for entry in everything if entry.period.is_current(today) and is_before][:1]
    if not anchors or chosen.topic or question.years or not all(entry.period.start for entry in everything):
        return None
    if question.ask is not Ask.WHICH:
        return None
    anchor = anchors[-1] if is_before else anchors[0]
    entries = neighbours(anchor, everything, before=is_before, whole=question.says("many"), today=today)
    order = Order.BEFORE if is_before else Order.AFTER
    return replace(
        chosen,
        question=replace(question, order=order),
        entries=entries,
        anchor=anchor,
        is_named=False,
        place="",
        role="",
    )
