"""The evidence as single sentences, each with the dated entry that it falls under."""

import re
import textwrap
from dataclasses import dataclass, replace
from functools import lru_cache

from agent.proof.verdict import Evidence
from knowledge.languages import DEFAULT
from knowledge.languages.detection import detect_language
from knowledge.record import Entry, Kind, Record
from knowledge.record.labels import has_word, without_dates
from knowledge.text.excerpts import Excerpt, source_document
from knowledge.text.passages import SENTENCE_CHARS, passage_sentences
from knowledge.text.phrases import phrases
from knowledge.text.qualifiers import is_denied, lead_in_of

LOST_SPACE = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z][a-z])")  # as text from a page or a PDF often has
BORROWED = -1  # the position of a line from before the passage
LONG_CLAUSE = 4  # words
PUNCTUATION = re.compile(r"[;:] |, (?![^()]*\))| [–—] ")


@dataclass(frozen=True, kw_only=True, eq=False)
class Line:
    text: str
    language: str
    passage: Evidence
    position: int
    needs: tuple[int, ...]  # the positions of the lines that it cannot be read without
    entry: Entry | None  # only one with a start and an end, or that goes on

    @property
    def only_names_its_entry(self) -> bool:
        return bool(self.entry and without_dates(self.text) in self.entry.label)


def language_of(passage: Evidence, default: str = DEFAULT) -> str:
    return detect_language(passage.text, default=default)


def lines_of(passage: Evidence, language: str, record: Record | None) -> list[Line]:
    """`language` stands in where the passage does not tell its own. Without a record, the passage alone is read."""
    record, excerpt = (record, passage.excerpt) if record and passage.excerpt else _alone(passage)
    sentences = [
        piece
        for sentence in passage_sentences(passage.text)
        for part in LOST_SPACE.split(sentence)
        for piece in textwrap.wrap(part, SENTENCE_CHARS, break_on_hyphens=False)
    ]
    language = language_of(passage, language)
    lines = [
        Line(
            text=sentence,
            language=language,
            passage=passage,
            position=position,
            needs=_needs(sentences, position, language),
            entry=_entry_of(sentence, excerpt, record),
        )
        for position, sentence in enumerate(sentences)
    ]
    entry = lines[0].entry if lines else None
    if entry and entry.excerpts[0] != excerpt:  # its dates stand in an earlier passage
        lines.insert(0, replace(lines[0], text=entry.lines[0].text, position=BORROWED, needs=()))
    return lines


def clauses(text: str, language: str, *, at_commas: bool = True) -> list[str]:
    parts = PUNCTUATION.split(text) if at_commas else text.split("; ")
    return [
        clause for part in parts for piece in phrases("clause_words", language).split(part) if (clause := piece.strip())
    ]


def long_clauses(text: str, language: str) -> list[str]:
    """Those that can be understood alone."""
    return [clause for clause in clauses(text, language, at_commas=False) if len(clause.split()) >= LONG_CLAUSE]


def _needs(sentences: list[str], position: int, language: str) -> tuple[int, ...]:
    lead_in = lead_in_of(sentences, position)
    needed = [] if lead_in is None else [lead_in]
    if position and phrases("leans_back", language).match(sentences[position]):
        needed.append(position - 1)
    following = "".join(sentences[position + 1 : position + 2])
    if is_denied(sentences, position) or phrases("takes_back", language).match(following):
        needed.append(position + 1)
    return tuple(needed)


def _entry_of(sentence: str, excerpt: Excerpt, record: Record) -> Entry | None:
    entry = record.entry_under(excerpt, sentence)
    if not (entry and entry.period.is_range) or entry.kind is Kind.POST:
        return None
    is_another_degree = entry.kind is Kind.STUDY and has_word(sentence, "degree") and entry.title not in sentence
    return None if is_another_degree else entry


@lru_cache(maxsize=256)
def _alone(passage: Evidence) -> tuple[Record, Excerpt]:
    document = source_document(id="", title=passage.title, url="", passages=[(0, passage.section, passage.text)])
    return Record([document]), document.excerpts[0]
