"""One turn: guards, then the model and its tools, or search alone. It yields events and stores nothing."""

import logging
import time
from collections.abc import Iterator

from django.db import Error as DatabaseError

from agent.answering.context import Context
from agent.answering.loop import ToolLoop
from agent.answering.notices import MARKERS, notice
from agent.answering.reply import SEARCH_ENGINE, Event, Outcome, Record, Sentence, ToolUse
from agent.answering.small_talk import small_talk
from agent.guards import screen
from agent.proof.channel import Channel
from agent.providers.replies import ProviderError
from agent.tools import CONTACT_TOOL
from knowledge.languages.detection import detect_language
from knowledge.text.sensitive import redact
from ledger.services import BudgetHeld, BudgetSpent

logger = logging.getLogger(__name__)


def run_turn(message: str, context: Context) -> Iterator[Event]:
    """Yields each tool call and sentence as it comes, and the record last."""
    started = time.monotonic()
    language = detect_language(message, default=context.history[-1].language if context.history else "en")
    record = Record(message=message, language=language)
    for event in _respond(context, record):
        if isinstance(event, Sentence):
            record.sentences.append(event)
        else:
            record.tools.append(event)
        yield event
    record.milliseconds = round((time.monotonic() - started) * 1000)
    yield record


def answer(message: str, context: Context) -> Record:
    *_, record = run_turn(message, context)
    assert isinstance(record, Record)
    return record


def _respond(context: Context, record: Record) -> Iterator[Sentence | ToolUse]:
    if finding := screen(record.message, owner=context.knowledge.owner, covered=context.knowledge.covers):
        record.message, record.reason, record.rule = redact(record.message), finding.reason, finding.rule
        yield _conclude(context, record, Outcome.BLOCKED, finding.reason)
        return
    if context.provider is None:
        yield from _search_alone(context, record)
        return

    channel = Channel(context.knowledge)
    try:
        yield from ToolLoop(context.provider, context, record, channel).run()
    except BudgetSpent:
        yield from _fall_back(context, record, Outcome.BUDGET_EXHAUSTED, "budget")
    except (BudgetHeld, ProviderError):
        yield from _fall_back(context, record, Outcome.UNAVAILABLE, "unavailable")
    except DatabaseError as error:
        logger.warning("A turn lost the database (%s).", type(error).__name__)
        yield from _fall_back(context, record, Outcome.UNAVAILABLE, "unavailable")
    else:
        yield from _close(context, record, channel)
    if record.approval:
        yield _conclude(context, record, Outcome.AWAITING_APPROVAL, "queued")


def _search_alone(context: Context, record: Record) -> Iterator[Sentence]:
    kind = small_talk(record.message, owner=context.knowledge.owner)
    if kind and kind != "contact":
        yield _conclude(context, record, Outcome.CONVERSATIONAL, kind)
        return
    if quotes := _quotes(context, record):
        yield _conclude(context, record, Outcome.ANSWERED, "closest")
        yield from quotes
    if kind:
        yield _conclude(context, record, Outcome.ANSWERED if quotes else Outcome.CONVERSATIONAL, "contact_form")
    elif not quotes:
        yield _conclude(context, record, Outcome.UNKNOWN, "unknown")


def _fall_back(context: Context, record: Record, outcome: Outcome, kind: str) -> Iterator[Sentence]:
    if record.sentences and context.provider:
        record.engine = context.provider.model
        yield _conclude(context, record, outcome, "interrupted" if kind == "unavailable" else kind)
        return
    record.engine = SEARCH_ENGINE
    yield _conclude(context, record, outcome, kind)
    if quotes := _quotes(context, record):
        yield _conclude(context, record, outcome, "closest")
        yield from quotes


def _close(context: Context, record: Record, channel: Channel) -> Iterator[Sentence]:
    """The notice, if any, that follows what the model was able to prove."""
    if record.approval:
        return
    markers = channel.markers | {"contact" for use in record.tools if use.name == CONTACT_TOOL}
    kind = next((marker for marker in MARKERS if marker in markers), "unknown")
    if not channel.has_spoken:
        outcome = Outcome.UNKNOWN if kind in ("unknown", "off_topic") else Outcome.CONVERSATIONAL
        yield _conclude(context, record, outcome, "not_about_owner" if kind == "off_topic" else kind)
    elif "contact" in markers or "unknown" in markers:
        yield _conclude(context, record, Outcome.ANSWERED, "contact" if "contact" in markers else "partly_unknown")
    else:
        record.outcome = Outcome.ANSWERED


def _quotes(context: Context, record: Record) -> list[Sentence]:
    quotes = context.knowledge.quotes(record.message, earlier=context.earlier)
    return [Sentence.quoting(quote.excerpt, quote.text) for quote in quotes]


def _conclude(context: Context, record: Record, outcome: Outcome, kind: str) -> Sentence:
    record.outcome = outcome
    return notice(kind, language=record.language, owner=context.knowledge.owner)
