"""Chooses what the model reads of the evidence.

It is both quicker and more often right on the few sentences that bear on a claim than on a whole passage. Those are
looked for in all of the evidence, however long.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from agent.proof.numbers import in_digits
from agent.proof.terms import Vocabulary, terms
from agent.proof.verdict import Evidence
from knowledge.text.passages import SECTION_SEPARATOR, SENTENCE_CHARS
from knowledge.text.qualifiers import is_denied, is_lead_in, unsays
from knowledge.text.sentences import split_sentences

PREMISE_CHARS = 600
LONGEST_LIST = 30  # items
LOST_SPACE = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z][a-z])")  # as text from a page or a PDF often has
NEEDS_A_SUBJECT = re.compile(r"(?:He|She|They|It|Hij|Zij|Ze)\b")
TAKES_BACK = re.compile(
    r"(?:But|However|Yet|Not|Except|Maar|Toch|Echter|Helaas|Unfortunately)\b"
    r"|(?:That|This|It|Dat|Dit|Het)\b.{0,40}(?:\b(?:not|never|wrong|false|untrue|niet|nooit|onjuist)|n['’]t)\b"
)
THIRD_PERSON = [
    (re.compile(r"\bI(?: am|['’]m)\b"), "{} is"),
    (re.compile(r"\bI(?: have|['’]ve)\b"), "{} has"),
    (re.compile(r"\b(?:[Mm]y|[Mm]ijn)\b"), "{}'s"),
    (re.compile(r"\b(?:I(?!/)|me|[Ii]k|mij)\b"), "{}"),
]


@dataclass(frozen=True, kw_only=True)
class Line:
    """One sentence of the evidence."""

    text: str
    passage: int
    shared: frozenset[str]  # the claim's terms that it has


class Premises:
    """The evidence, as seen from one claim."""

    def __init__(self, claim: str, evidence: Sequence[Evidence], *, owner: str) -> None:
        self._name = "".join(owner.split()[:1])
        self._headings = [[part for part in _headings(passage) if part != owner] for passage in evidence]
        own_name = Vocabulary(owner)
        self.terms = [term for term in terms(claim) if term not in own_name]
        self._lines = [
            Line(text=text, passage=number, shared=self._shared(text))
            for number, passage in enumerate(evidence)
            for sentence in _sentences(passage)
            for text in _pieces(in_digits(_about(self._name, sentence)))
        ]
        self._in_lines = frozenset().union(*(line.shared for line in self._lines))
        in_headings = self._shared(" ".join(part for parts in self._headings for part in parts))
        self.unfound = [term for term in self.terms if term not in self._in_lines | in_headings]
        self.most_in_one_sentence = max((len(line.shared) for line in self._lines), default=0)
        self.closest = self._premise(self._closest())  # empty if no sentence has any of the claim's words

    def windows(self) -> list[str]:
        """All the evidence, in overlapping parts, the likeliest first. For a claim with few words in common."""
        runs: list[set[int]] = [set()]
        for number in range(len(self._lines)):
            if not self._fits(runs[-1], number):
                runs.append({number - 1} if self._fits({number - 1}, number) else set())
            runs[-1].add(number)
        runs.sort(key=lambda run: -len(frozenset().union(*(self._lines[n].shared for n in run))))
        parts = [self._premise(run) for run in runs]
        return [self.closest, *parts] if len(parts) > 1 and self.closest else parts

    def _closest(self) -> set[int]:
        """The fewest sentences that hold the claim's words."""
        chosen: set[int] = set()
        wanted = set(self._in_lines)
        while candidates := [n for n, line in enumerate(self._lines) if line.shared & wanted and self._fits(chosen, n)]:
            best = max(candidates, key=lambda n: _merit(self._lines[n], wanted))
            chosen |= self._with_context(best)
            wanted.difference_update(*(self._lines[n].shared for n in chosen))
        return chosen

    def _shared(self, text: str) -> frozenset[str]:
        vocabulary = Vocabulary(text)
        return frozenset(term for term in self.terms if term in vocabulary)

    def _fits(self, chosen: set[int], number: int) -> bool:
        return not chosen or sum(len(self._lines[n].text) for n in chosen | {number}) <= PREMISE_CHARS

    def _with_context(self, number: int) -> set[int]:
        """A sentence with the lead-in to its list, the one its pronoun points at, and one that takes it back."""
        line = self._lines[number]
        nearby = range(max(number - LONGEST_LIST, 0), min(number + 2, len(self._lines)))
        passage = [n for n in nearby if self._lines[n].passage == line.passage]
        context = [n for n in passage if n < number and is_lead_in(self._lines[n].text)][-1:]
        if number - 1 in passage and NEEDS_A_SUBJECT.match(line.text):
            context.append(number - 1)
        if number + 1 in passage and _qualifies(self._lines[number + 1].text):
            context.append(number + 1)
        return {number, *context}

    def _premise(self, numbers: Iterable[int]) -> str:
        lines = [self._lines[n] for n in sorted(numbers)]
        parts = []
        for passage in dict.fromkeys(line.passage for line in lines):
            own = [line for line in lines if line.passage == passage]
            body = " ".join(line.text for line in own)
            in_body = frozenset().union(*(line.shared for line in own))
            headings = self._headings[passage]
            label = [part for part in headings if is_lead_in(part) or unsays(part) or self._shared(part) - in_body]
            if self._name not in body:
                label.insert(0, self._name)  # a CV's lines have no subject
            parts.append(f"{', '.join(label)}: {body}" if label else body)
        return " ".join(parts)


def _qualifies(following: str) -> bool:
    return bool(TAKES_BACK.match(following) or is_denied(["", following], 0))


def _merit(line: Line, wanted: set[str]) -> tuple[int, ...]:
    return len(line.shared & wanted), len(line.shared), -len(line.text)


def _headings(passage: Evidence) -> list[str]:
    return list(dict.fromkeys(filter(None, [passage.title, *passage.section.split(SECTION_SEPARATOR)])))


def _about(name: str, text: str) -> str:
    """Documents say "I" and answers say "she". The grammar may limp; the model does not mind."""
    for pronoun, replacement in THIRD_PERSON if name else []:
        text = replacement.format(name).join(pronoun.split(text))
    return text


def _sentences(passage: Evidence) -> Iterator[str]:
    """Each sentence, closed with a full stop if it is a line of a list."""
    sentences = split_sentences(passage.text)
    for sentence in sentences:
        yield sentence if sentence[-1] in ".!?:" or len(sentences) == 1 else f"{sentence}."


def _pieces(sentence: str) -> Iterator[str]:
    for piece in LOST_SPACE.split(sentence):
        yield from textwrap.wrap(piece, SENTENCE_CHARS, break_on_hyphens=False)
