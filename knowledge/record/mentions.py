"""Where the documents name something, such as a tool, without denying it or only considering it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from knowledge.record.entries import Entry, Kind, Line
from knowledge.record.words import folded, spelled_words, words_in
from knowledge.text.excerpts import Excerpt
from knowledge.text.passages import SECTION_SEPARATOR, passage_sentences

SHORT = 2  # a name of this many letters, such as Go or R, counts only with its capital

_CLAUSE = re.compile(r"[;.]\s+|\s[—–]\s")


@dataclass(frozen=True, kw_only=True)
class Mention:
    line: Line
    sentence: str
    spelling: str


def mention_in(entry: Entry, words: Sequence[str]) -> Mention | None:
    """A post names many things in passing, so only its title counts."""
    if spelling := spelling_in(entry.title, words):
        return Mention(line=entry.lines[0], sentence=entry.lines[0].text, spelling=spelling)
    lines = [] if entry.kind is Kind.POST else entry.lines
    return next((found for line in lines for found in _in_line(line, words)), None)


def mentions_in(excerpts: Iterable[Excerpt], words: Sequence[str]) -> Iterator[Mention]:
    for excerpt in excerpts:
        if _vocabulary(excerpt.text).issuperset(words):
            for text in excerpt.text.split("\n"):
                yield from _in_line(Line(excerpt, text), words)


@lru_cache(maxsize=20_000)
def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(words_in(text))


def _in_line(line: Line, words: Sequence[str]) -> Iterator[Mention]:
    if not spelling_in(line.text, words) or is_under_a_denial(line):
        return
    for sentence in passage_sentences(line.text):
        if (spelling := spelling_in(sentence, words)) and affirms(sentence, words):
            yield Mention(line=line, sentence=sentence, spelling=spelling)


def spelling_in(text: str, words: Sequence[str]) -> str:
    """How a text writes these folded words, if it has them whole and in a row: Java is not in JavaScript."""
    found = spelled_words(text)
    for at in range(len(found) - len(words) + 1):
        run = found[at : at + len(words)]
        if [word for word, _ in run] == list(words):
            spelling = text[run[0][1].start() : run[-1][1].end()]
            if len(spelling) > SHORT or not spelling.islower():
                return spelling
    return ""


def affirms(sentence: str, words: Sequence[str]) -> bool:
    """False for "no line management", "evaluated Databricks" and "would like to learn Rust"."""
    clauses = [clause for clause in _CLAUSE.split(sentence) if not set(words).isdisjoint(words_in(clause))]
    return not any(map(has_reservation, clauses))


def is_under_a_denial(line: Line) -> bool:
    """Under a heading or a lead-in such as "Things I have never used"."""
    above = line.excerpt.text.partition(line.text)[0].split("\n")
    lead_in = next((text for text in reversed(above) if text.endswith(":")), "")
    return has_reservation(line.excerpt.section.rpartition(SECTION_SEPARATOR)[2]) or has_reservation(lead_in)


def has_reservation(text: str) -> bool:
    words = f" {' '.join(words_in(text))} "
    return any(f" {phrase} " in words for key in ("denial", "not_done") for phrase in folded("mentions", key))
