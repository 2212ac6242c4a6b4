"""Where the documents name something, such as a tool, without denying it or only considering it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from knowledge.record.entries import Entry, Kind, Line
from knowledge.record.words import any_of, has_phrase, listed, spelled_words, words_in
from knowledge.text.excerpts import Excerpt
from knowledge.text.passages import SECTION_SEPARATOR, passage_sentences
from knowledge.text.qualifiers import heads_a_list, unsays

SHORT = 2  # a name of this many letters, such as Go or R, counts only with its capital
TAKING_BACK_WORDS = 4


@dataclass(frozen=True, kw_only=True)
class Mention:
    line: Line
    sentence: str
    spelling: str

    @property
    def is_a_name(self) -> bool:
        """Its capital does not come from opening a sentence."""
        rest = self.sentence.removeprefix(self.spelling)
        return not self.spelling.islower() and (rest == self.sentence or rest[:1] in ",:")

    @property
    def is_own(self) -> bool:
        return _says(self.sentence, "writer")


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
    """False for "no line management", "evaluated Databricks", "would like to learn Rust" and a colleague's work.

    Where the sentence has none of the words, all of it counts.
    """
    clauses = _clause_break().split(sentence)
    about = [at for at, clause in enumerate(clauses) if not set(words).isdisjoint(words_in(clause))]
    if about and any(map(_takes_back, clauses[about[-1] + 1 :])):
        return False
    return not any(
        _says(_up_to_its_comma(clause, words), "denial", "not_done", "given_up") or _is_anothers(clause, words)
        for clause in [clauses[at] for at in about] or clauses
    )


def _takes_back(clause: str) -> bool:
    """Such as "not adopted" or "the firm dropped them", which have no subject of their own."""
    return len(words_in(clause)) <= TAKING_BACK_WORDS and _says(clause, "given_up")


def _up_to_its_comma(clause: str, words: Sequence[str]) -> str:
    """In "To limit spam, I allow no links", the denial comes too late to be about spam."""
    parts = re.split(r",(?![^(]*\))", clause)
    last = max((at for at, part in enumerate(parts) if set(words) & set(words_in(part))), default=len(parts))
    return ",".join(parts[: last + 1 + any(map(_takes_back, parts[last + 1 : last + 2]))])


def _is_anothers(clause: str, words: Sequence[str]) -> bool:
    """A clause that opens with "My colleague", or with a full name and a verb, and does not speak of the writer."""
    opening = " ".join(words_in(clause)[:3])
    if _says(opening, "another"):
        return not _says(clause, "writer")
    first, last, verb, *_ = [*clause.split(), "", "", ""]
    is_a_name = first.istitle() and last.istitle() and first.isalpha() and last.isalpha() and _says(verb, "made")
    return is_a_name and not _says(clause, "writer") and set(words).isdisjoint(words_in(f"{first} {last}"))


def is_under_a_denial(line: Line) -> bool:
    """Under a heading or a lead-in such as "Things I have never used"."""
    above = line.excerpt.text.partition(line.text)[0].split("\n")
    lead_in = next((text for text in reversed(above) if heads_a_list(text)), "")
    return any(map(unsays, [*line.excerpt.section.split(SECTION_SEPARATOR), lead_in]))


def _says(text: str, *keys: str) -> bool:
    return has_phrase(text, "mentions", *keys)


@cache
def _clause_break() -> re.Pattern[str]:
    return re.compile(
        rf"[;.]\s+|\s[—–]\s|,?\s+{any_of(listed('mentions', 'but'))}\s+|,\s+{any_of(listed('mentions', 'and'))}\s+"
    )
