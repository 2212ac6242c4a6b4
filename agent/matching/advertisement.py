"""Finds what a job advertisement asks of a candidate, and leaves out the company, the benefits and how to apply."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from agent.matching.words import pattern, plain, says
from knowledge.languages import table
from knowledge.record.words import any_of, phrases
from knowledge.text.sentences import split_sentences

HEADING_WORDS = 9
SHORTEST_ADVERTISEMENT = 200  # characters
LONGEST_ITEM = 25  # words, of a line that needs no bullet to be an item

_BULLET = re.compile(r"^\s*(?:[-*+–—]\s|\d{1,2}[.)]\s|[^\w\s\"“„«‘'(¿¡#*$€£.]+)\s*")
_BULLET_IN_LINE = re.compile(r"\s+(?=[•●▪◦✓✔►]\s)|(?<=[:.])\s+(?=[-*]\s)")
_EMPHASIS = re.compile(r"^#+\s+|\*\*|__")


@dataclass(kw_only=True)
class Section:
    kind: str = ""  # `wanted`, `duties` or `other`, if its heading tells
    items: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    order: list[str] = field(default_factory=list)


def requirements_in(text: str, language: str) -> list[str]:
    """In the advertisement's own words and order."""
    sections = list(_sections(text))
    found = [each for section in sections for each in _requirements(section, language)]
    if not found:
        found = [item for section in sections if section.kind == "duties" for item in section.items]
    if not found and len(sections) == 1 and len(text) < SHORTEST_ADVERTISEMENT and "?" not in text:
        found = [line for line in sections[0].order if not _is_aside(line, language)]  # a bare list of skills
    cleaned = (each.strip(" ,;") for each in found)
    return list(dict.fromkeys(each for each in cleaned if plain(each)))


def is_an_advertisement(text: str, language: str, *, expected: bool = False) -> bool:
    """In plain chat it takes clear signs, as a long question about someone's experience is not one."""
    if expected and (says(text, "cues", "asks", language) or any(section.kind for section in _sections(text))):
        return bool(requirements_in(text, language))
    if len(text) < SHORTEST_ADVERTISEMENT:
        return False
    kinds = {section.kind for section in _sections(text)} - {""}
    signs = len(kinds) + ("wanted" in kinds) + says(text, "cues", "vacancy") + says(text, "cues", "benefit", language)
    return signs >= 2 and len(requirements_in(text, language)) >= 3


def _sections(text: str) -> Iterator[Section]:
    section = Section()
    lines = list(_lines(text))
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        is_item = bool(_BULLET.match(line))
        bare = _EMPHASIS.sub("", _BULLET.sub("", line)).strip()
        lead, colon, rest = bare.partition(":")
        is_marked = not is_item and not rest and bool(colon or _looks_like_heading(line, following))
        kind = _kind_of_heading(lead, exact=not is_marked)
        if kind and rest:  # "Location: Leeds" is a section of one line
            yield from [section, Section(kind=kind, paragraphs=[rest.strip()], order=[rest.strip()])]
            section, bare = Section(kind=section.kind), ""
        elif kind:
            yield section
            section, bare = Section(kind=kind), ""
        elif is_marked:
            if section.items or section.kind != "wanted":  # else it groups the requirements, as "Technical" does
                yield section
                section = Section(kind="wanted" * (says(bare, "cues", "asks") and bool(colon)))
            bare = bare if len(bare.split()) > HEADING_WORDS and not colon else ""
        if bare:
            (section.items if is_item else section.paragraphs).append(bare)
            section.order.append(bare)
    yield section


def _lines(text: str) -> Iterator[str]:
    """One paragraph or item each, also where copying lost the line breaks or added some."""
    held = ""
    for raw in text.splitlines():
        is_wrapped = raw.strip()[:1].islower() and len(held) > 60 and not held.endswith((".", ":", ";"))
        if is_wrapped and not _BULLET.match(raw):
            held = f"{held} {raw.strip()}"
        else:
            yield from filter(None, _BULLET_IN_LINE.split(held))
            held = " ".join(raw.split())
    yield from filter(None, _BULLET_IN_LINE.split(held))


def _looks_like_heading(line: str, following: str) -> bool:
    if _BULLET.match(line) or len(line.split()) > HEADING_WORDS or line.endswith("."):
        return False
    is_marked = line.startswith("#") or (line.startswith("**") and line.endswith("**")) or line.endswith("?")
    return is_marked or bool(_BULLET.match(following)) or len(following.split()) > LONGEST_ITEM


def _kind_of_heading(line: str, *, exact: bool) -> str:
    """The longest listed phrase decides, so that "About you" is not about the company."""
    words = plain(line)
    if len(words.split()) > HEADING_WORDS:
        return ""
    found = [
        (len(match[0]), kind)
        for kind in ("wanted", "duties", "other")
        for match in pattern("headings", kind).finditer(words)
        if not exact or not pattern("headings", "filler").sub("", pattern("headings", kind).sub("", words)).strip()
    ]
    return max(found)[1] if found else ""


def _requirements(section: Section, language: str) -> Iterator[str]:
    asking = [item for item in section.items if says(item, "cues", "asks", language)]
    asides = [item for item in section.items if _is_aside(item, language)]
    is_wanted = section.kind == "wanted"
    takes_items = is_wanted or (not section.kind and len(asking) >= len(asides) and (asking or not section.paragraphs))
    for line in section.order:
        is_short = len(line.split()) <= LONGEST_ITEM and not section.items
        if line in section.items or (is_wanted and is_short):
            if takes_items and not _is_aside(line, language, among_wanted=True):
                yield from split_sentences(line) if len(line.split()) > LONGEST_ITEM else [line]
        else:
            yield from _in_prose(line, section.kind, language)


def _in_prose(paragraph: str, kind: str, language: str) -> Iterator[str]:
    """A sentence counts if it asks for something, or if it speaks to the candidate among sentences that do."""
    sentences = [sentence for sentence in split_sentences(paragraph) if not _is_aside(sentence, language)]
    asking = [sentence for sentence in sentences if _asks(sentence, language, in_doubt=not kind or kind == "wanted")]
    for sentence in sentences:
        addresses = says(sentence, "cues", "candidate", language) and not says(sentence, "cues", "duty", language)
        if sentence in asking or (addresses and (kind == "wanted" or (asking and not kind))):
            clauses = _clause_break(language).split(sentence)
            is_mixed = len(clauses) > 1 and says(sentence, "cues", "duty", language)
            yield from (clause for clause in clauses if not is_mixed or says(clause, "cues", "asks", language))


def _asks(sentence: str, language: str, *, in_doubt: bool) -> bool:
    if not says(sentence, "cues", "asks", language) or sentence.endswith("?"):
        return False
    if says(sentence, "cues", "demands", language):
        return True
    if says(sentence, "cues", "candidate", language):
        return in_doubt or not says(sentence, "cues", "duty", language)
    return in_doubt and not says(sentence, "cues", "company", language)


def _is_aside(text: str, language: str, *, among_wanted: bool = False) -> bool:
    """Experience with pension schemes is a requirement, and a pension is a benefit."""
    if "@" in text or says(text, "cues", "boilerplate", language):
        return True
    is_asked = says(text, "cues", "asks", language) and not says(text, "cues", "offers", language)
    if among_wanted:
        return says(text, "cues", "offers", language)
    return (says(text, "cues", "benefit", language) or says(text, "cues", "offers", language)) and not is_asked


@cache
def _clause_break(language: str) -> re.Pattern[str]:
    cues = table(language, "matching")["cues"]
    joint, subject = (any_of(phrases(cues[key])) for key in ("joint", "new_clause"))
    return re.compile(rf";\s+|,?\s+{joint}\s+(?={subject}\b)", re.IGNORECASE)
