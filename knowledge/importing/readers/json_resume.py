"""A CV in the JSON Resume format (jsonresume.org)."""

import json
import re
from collections.abc import Iterator
from typing import Any

from knowledge.importing.readers.base import Reading, Source, Unreadable, escape

# Each section's heading, and the fields that make up the heading of one of its entries.
SECTIONS = {
    "work": ("Experience", ["position", "name", "company"]),
    "volunteer": ("Volunteering", ["position", "organization"]),
    "education": ("Education", ["studyType", "area", "institution"]),
    "projects": ("Projects", ["name"]),
    "awards": ("Awards", ["title"]),
    "certificates": ("Certificates", ["name"]),
    "publications": ("Publications", ["name"]),
    "references": ("References", ["name"]),
}
SHORT_SECTIONS = {"skills": "Skills", "languages": "Languages", "interests": "Interests"}
PROSE = ["label", "description", "summary", "reference"]
NOT_TEXT = {"$schema", "meta", "image", "picture", "id"}
LABELS = {"url": "Website", "releaseDate": "Published", "awarder": "Awarded by"}


def read(source: Source) -> list[Reading]:
    try:
        resume = json.loads(source.text(), parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise Unreadable(f"It is not valid JSON: {error.msg}, on line {error.lineno}.") from error
    if not isinstance(resume, dict) or not resume.keys() & {"basics", "work", "education"}:
        raise Unreadable('It is not a JSON Resume: it has no "basics", "work" or "education".')
    basics = resume.pop("basics", None) or {}
    name = _plain(basics.get("name")) if isinstance(basics, dict) else ""
    blocks = list(_entry(basics, ["name"], level=1))
    for key in [*SECTIONS, *SHORT_SECTIONS, *sorted(resume.keys() - {*SECTIONS, *SHORT_SECTIONS, *NOT_TEXT})]:
        blocks += _section(key, resume.get(key))
    return [Reading(title=f"CV of {name}" if name else "", markdown="\n\n".join(filter(None, blocks)))]


def _section(key: str, value: Any) -> Iterator[str]:
    entries = [entry for entry in _as_list(value) if _plain(entry)]
    if not entries:
        return
    if key in SHORT_SECTIONS:
        yield f"## {SHORT_SECTIONS[key]}"
        yield "\n".join(f"- {escape(_one_line(entry))}" for entry in entries)
        return
    heading, heading_fields = SECTIONS.get(key, (_label(key), ["name", "title"]))
    yield f"## {escape(heading)}"
    for entry in entries:
        yield from _entry(entry, heading_fields, level=3)


def _entry(entry: Any, heading_fields: list[str], *, level: int) -> Iterator[str]:
    if not isinstance(entry, dict):
        yield escape(_plain(entry))
        return
    fields = {key: value for key, value in sorted(entry.items()) if key not in NOT_TEXT and _plain(value)}
    heading = _plain([fields.pop(key, None) for key in heading_fields])
    start, end = _plain(fields.pop("startDate", None)), _plain(fields.pop("endDate", None))
    period = f"{start} – {end or 'present'}" if start else end and f"until {end}"
    if heading:
        yield f"{'#' * level} {escape(heading)}"
    # Headings are never quoted, so the dates repeat what they are the dates of.
    if period or (heading and not fields):
        yield escape(_plain([heading, period]))
    yield from (
        escape(text.strip()) for key in PROSE for text in _as_list(fields.pop(key, [])) if isinstance(text, str)
    )
    points = [_plain(point) for point in _as_list(fields.pop("highlights", []))]
    points += [f"{_label(key)}: {_plain(value)}" for key, value in fields.items()]
    yield "\n".join(f"- {escape(point)}" for point in points if point)


def _one_line(entry: Any) -> str:
    if not isinstance(entry, dict):
        return _plain(entry)
    fields = dict(entry)
    name = _plain([fields.pop(key, None) for key in ["name", "language"]])
    level = _plain([fields.pop(key, None) for key in ["level", "fluency"]])
    return ": ".join(filter(None, [f"{name} ({level})" if level else name, _plain(fields)]))


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        value = [part for key, part in sorted(value.items()) if key not in NOT_TEXT]
    if isinstance(value, list):
        return ", ".join(filter(None, map(_plain, value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join((value or "").split()) if isinstance(value, str) else ""


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _label(key: str) -> str:
    return LABELS.get(key) or re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).capitalize()
