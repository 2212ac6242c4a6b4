"""Finds what a job advertisement asks of a candidate, and leaves out the company, the benefits and how to apply."""

import re
from collections.abc import Iterator
from functools import cache

from agent.matching.sections import About, Section, sections_of
from agent.matching.words import plain, says
from knowledge.languages import table
from knowledge.record.words import any_of, phrases
from knowledge.text.sentences import split_sentences

SHORTEST_ADVERTISEMENT = 200  # characters


def requirements_in(text: str, language: str) -> list[str]:
    """In the advertisement's own words and order."""
    sections = list(sections_of(text))
    found = [each for section in sections for each in _requirements(section, language)]
    if not found:
        found = [item for section in sections if section.about is About.DUTIES for item in section.items]
    is_bare = not any(section.about for section in sections) and "?" not in text
    if (
        not found
        and is_bare
        and (len(text) < SHORTEST_ADVERTISEMENT or all(each.lines == each.items for each in sections))
    ):
        found = [line for each in sections for line in each.lines if not _is_aside(line, language)]  # a list of skills
    cleaned = (each.strip(" ,;") for each in found)
    return list(dict.fromkeys(each for each in cleaned if plain(each)))


def is_an_advertisement(text: str, language: str, *, expected: bool = False) -> bool:
    """In plain chat it takes clear signs, as a long question about someone's experience is not one."""
    if expected and (says(text, "cues", "asks", language) or any(section.about for section in sections_of(text))):
        return bool(requirements_in(text, language))
    if len(text) < SHORTEST_ADVERTISEMENT and ("?" in text or "\n" not in text):
        return False
    kinds = {section.about for section in sections_of(text)} - {None}
    signs = (
        len(kinds) + (About.WANTED in kinds) + says(text, "cues", "vacancy") + says(text, "cues", "benefit", language)
    )
    return signs >= 2 and len(requirements_in(text, language)) >= 3


def _requirements(section: Section, language: str) -> Iterator[str]:
    """Under a heading that we do not know, or take for duties, a list counts if its items ask for things."""
    asking = sum(says(item, "cues", "asks", language) for item in section.items)
    asides = sum(_is_aside(item, language) for item in section.items)
    takes_items = {
        About.WANTED: True,
        About.DUTIES: 2 * asking > len(section.items),
        About.OTHER: False,
        None: asking > 0 and asking >= asides,
    }[section.about]
    for line in section.lines:
        if line not in section.items:
            yield from _in_prose(line, section.about, language)
        elif takes_items:
            yield from (each for each in split_sentences(line) if not _is_aside(each, language, among_wanted=True))


def _in_prose(paragraph: str, about: About | None, language: str) -> Iterator[str]:
    """A sentence counts if it asks for something, or if it speaks to the candidate among sentences that do."""
    sentences = [sentence for sentence in split_sentences(paragraph) if not _is_aside(sentence, language)]
    asking = [sentence for sentence in sentences if _asks(sentence, language, in_doubt=about in (None, About.WANTED))]
    for sentence in sentences:
        addresses = says(sentence, "cues", "candidate", language) and not says(sentence, "cues", "duty", language)
        if sentence in asking or (addresses and (about is About.WANTED or (asking and not about))):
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
