"""An advertisement's parts under their headings, also where copying lost its bullets or line breaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from agent.matching.words import pattern, plain, says

HEADING_WORDS = 9
LONGEST_ITEM = 25  # words, of a line that needs no bullet to be an item
WRAPPED_AT = 60  # characters, at the least

_BULLET = re.compile(r"^\s*(?:[-*+–—]\s|\d{1,2}[.)]\s|[^\w\s\"“„«‘'(¿¡#*$€£.]+)\s*")
_LOST_BREAK = re.compile(r"\s+(?=[•●▪◦✓✔►]\s)|(?<=[:.])\s+(?=[-*]\s)|(?<=[a-z][.!?])\s+(?=[A-Z][\w -]{2,25}:\s)")
_EMPHASIS = re.compile(r"^#+\s+|\*\*|__")


class About(StrEnum):
    WANTED = "wanted"
    DUTIES = "duties"
    OTHER = "other"


@dataclass(kw_only=True)
class Section:
    about: About | None = None  # if its heading tells
    lines: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)  # those of the lines that form a list


def sections_of(text: str) -> Iterator[Section]:
    section = Section()
    for block in re.split(r"\n\s*\n", text):
        lines = list(_lines(block))
        for at, line in enumerate(lines):
            has_bullet = bool(_BULLET.match(line))
            bare = _EMPHASIS.sub("", _BULLET.sub("", line)).strip()
            lead, colon, rest = bare.partition(":")
            is_marked = not (has_bullet or rest) and bool(colon or _looks_like_heading(at, lines, section))
            about = _about(lead, exact=not is_marked)
            if about and rest:  # "Location: Leeds" is a section of one line
                yield from [section, Section(about=about, lines=[rest.strip()], items=[rest.strip()])]
                section = Section(about=section.about)
            elif about or (is_marked and (section.items or section.about is not About.WANTED)):
                yield section
                section = Section(about=about or (About.WANTED if colon and says(lead, "cues", "asks") else None))
            elif bare and not is_marked:  # else it only groups requirements, as "Technical" does
                section.lines.append(bare)
                is_listed = len(bare.split()) <= LONGEST_ITEM and (len(lines) > 2 or section.about is About.WANTED)
                section.items += [bare] * (has_bullet or (is_listed and not _BULLET.match(lines[-1])))
    yield section


def _lines(block: str) -> Iterator[str]:
    held = ""
    for raw in block.splitlines():
        is_wrapped = raw.strip()[:1].islower() and len(held) > WRAPPED_AT and not held.endswith((".", ":", ";"))
        if is_wrapped and not _BULLET.match(raw):
            held = f"{held} {' '.join(raw.split())}"
        else:
            yield from filter(None, _LOST_BREAK.split(held))
            held = " ".join(raw.split())
    yield from filter(None, _LOST_BREAK.split(held))


def _looks_like_heading(at: int, block: list[str], section: Section) -> bool:
    line, following = block[at], "".join(block[at + 1 : at + 2])
    if len(line.split()) > HEADING_WORDS or line.endswith("."):
        return False
    if line.startswith("#") or (line.startswith("**") and line.endswith("**")) or line.endswith("?"):
        return True
    if _BULLET.match(following) or len(following.split()) > LONGEST_ITEM:
        return True
    # A short line opens a new part after a list, and before prose, but among requirements it may be one.
    opens_a_part = not at and len(line.split()) <= HEADING_WORDS / 2 and not says(line, "cues", "asks")
    return opens_a_part and (bool(following and section.items) or bool(section.lines and not section.items))


def _about(heading: str, *, exact: bool) -> About | None:
    """The longest listed phrase decides, so that "About you" is not about the company."""
    words = plain(heading)
    if len(words.split()) > HEADING_WORDS:
        return None
    found = [
        (len(match[0]), about)
        for about in About
        for match in pattern("headings", about).finditer(words)
        if not exact or not pattern("headings", "filler").sub("", pattern("headings", about).sub("", words)).strip()
    ]
    return max(found)[1] if found else None
