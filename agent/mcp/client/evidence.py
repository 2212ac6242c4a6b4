"""Turns a tool's answer into passages, which are cited and checked like those of a document."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count

from django.utils import timezone

from agent.answering.reply import OUTSIDE
from agent.guards.injection import injection_rule
from agent.guards.message import Message
from agent.models import OutsideTool
from knowledge.text.excerpts import Excerpt, source_document
from knowledge.text.passages import SECTION_SEPARATOR, cut_passages
from knowledge.text.sensitive import redact
from knowledge.text.sentences import split_sentences
from knowledge.text.storable import storable

MOST_CHARACTERS = 4000
MOST_LINES = 150
TIME_MARK = re.compile(r"(?<=\d{4}-\d\d-\d\d)T(?=\d\d:\d\d)")

_ids = count(-1, -1)  # a stored passage has a positive one


def as_evidence(tool: OutsideTool, texts: Sequence[str]) -> tuple[tuple[Excerpt, ...], bool]:
    """The passages that fit, and whether that is all."""
    lines = [line for text in texts for line in _lines(text)]
    fitting = list(_within_limit(lines))
    # A calendar or a mailbox holds what strangers wrote.
    harmless = [line for line in fitting if not (line.strip() and injection_rule(Message.read(line, "")))]
    origin = f"{tool.name}, {timezone.localtime():%Y-%m-%d %H:%M %Z}"
    passages = [
        (next(_ids), SECTION_SEPARATOR.join(filter(None, [origin, passage.section])), redact(passage.text))
        for passage in cut_passages(TIME_MARK.sub(" ", "  \n".join(harmless)))
    ]
    name = tool.connection.name
    return source_document(id=OUTSIDE + name, title=name, url="", passages=passages).excerpts, fitting == lines


def _within_limit(lines: list[str]) -> Iterator[str]:
    """Never half a sentence, which may have lost its "not"."""
    room = MOST_CHARACTERS
    for line in lines[:MOST_LINES]:
        if len(line) > room:
            yield " ".join(split_sentences(line[:room])[:-1])
            return
        room -= len(line)
        yield line


def _lines(text: str) -> list[str]:
    try:
        lines = list(_items(json.loads(text))) if text.lstrip().startswith(("{", "[")) else text.splitlines()
    except (ValueError, RecursionError):
        lines = text.splitlines()
    return [storable(line) for line in lines]


def _items(value: object, path: str = "") -> Iterator[str]:
    """JSON as a list that a person can read, with one line for each object, so that its facts stay together."""
    if isinstance(value, list):
        for each in value:
            yield from _items(each, path)
        return
    fields = value if isinstance(value, dict) else {"": value}
    lists = {key: each for key, each in fields.items() if _holds_objects(each)}
    if said := _inline({key: each for key, each in fields.items() if key not in lists}):
        yield f"- {path}{said}"
    for key, each in lists.items():
        yield from _items(each, f"{path}{_label(key)}")


def _holds_objects(value: object) -> bool:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return any(_holds_objects(each) or (isinstance(value, list) and isinstance(each, dict)) for each in inside)


def _inline(value: object) -> str:
    match value:
        case dict():
            said = {
                key: f"({_inline(each)})" if isinstance(each, dict) else _inline(each) for key, each in value.items()
            }
            return "; ".join(_label(key) + each for key, each in said.items())
        case list() if value:
            return ", ".join(map(_inline, value))
        case str():
            return " ".join(value.split())
    return json.dumps(value)


def _label(key: str) -> str:
    return f"{' '.join(key.replace('_', ' ').split())}: " if key else ""
