"""Turns a tool's answer into passages, which are cited and checked like those of a document."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count

from django.utils import timezone

from agent.answering.reply import OUTSIDE
from agent.guards.injection import injection_rule
from agent.guards.spelling import as_words
from agent.models import OutsideTool
from knowledge.text.excerpts import Excerpt, source_document
from knowledge.text.passages import cut_passages
from knowledge.text.sensitive import redact
from knowledge.text.storable import storable

MOST_CHARACTERS = 4000
READ_CHARACTERS = 50_000
TIME_MARK = re.compile(r"(?<=\d{4}-\d\d-\d\d)T(?=\d\d:\d\d)")

_ids = count(-1, -1)  # a stored passage has a positive one


def as_evidence(tool: OutsideTool, texts: Sequence[str]) -> tuple[tuple[Excerpt, ...], bool]:
    """The passages that fit, and whether that is all. A line that reads as an injection is left out."""
    lines = [line for text in texts for line in _lines(text)]
    markdown = TIME_MARK.sub(" ", "  \n".join(_harmless(lines)))
    origin = f"{tool.name}, {timezone.localtime():%Y-%m-%d %H:%M %Z}"
    passages, room = [], MOST_CHARACTERS
    for passage in cut_passages(markdown):
        if (room := room - len(passage.section) - len(passage.text)) < 0:
            break
        passages.append((next(_ids), " / ".join(filter(None, [origin, passage.section])), redact(passage.text)))
    name = tool.connection.name
    document = source_document(id=OUTSIDE + name, title=name, url="", passages=passages)
    return document.excerpts, room >= 0 and sum(map(len, lines)) <= READ_CHARACTERS


def _harmless(lines: list[str]) -> Iterator[str]:
    """A calendar or a mailbox holds what strangers wrote."""
    room = READ_CHARACTERS
    for line in lines:
        if room <= 0:
            return
        line, room = line[:room], room - len(line) - 1
        if not injection_rule(line, as_words(line)):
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
