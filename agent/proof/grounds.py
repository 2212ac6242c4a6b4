"""Finds the few sentences of the evidence that a claim rests on, however long the evidence is."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from agent.proof.dates import spell_out_dates
from agent.proof.lines import Line, clauses, lines_of, long_clauses
from agent.proof.numbers import in_digits
from agent.proof.terms import Vocabulary, terms
from agent.proof.verdict import Evidence
from knowledge.languages.grammar import months
from knowledge.local_models.embedding import Embedder, embedder
from knowledge.record import Record
from knowledge.search.words import words
from knowledge.text.phrases import phrases
from knowledge.text.tense import OWNER, with_owner_marked

GROUND_CHARS = 600
MOST_COMPARED = 24  # lines that are compared with a translation by their meaning


class Grounds:
    """The evidence, as seen from one claim."""

    def __init__(
        self, claim: str, language: str, evidence: Sequence[Evidence], *, owner: str, record: Record | None = None
    ) -> None:
        self.claim, self.language, self.owner, self.evidence = claim, language, owner, evidence
        self._own_name = Vocabulary(owner, language, exact=True)
        self.terms = self.terms_of(claim)
        self.lines = [line for passage in evidence for line in lines_of(passage, language, record)]
        self.shared = {line: self.shared_with(line.text, line.language) for line in self.lines}
        self.in_headings = self.shared_with(" ".join(part for passage in evidence for part in passage.headings))
        self.in_labels = self.shared_with(" ".join({line.entry.label for line in self.lines if line.entry}))
        found = self.in_headings.union(*self.shared.values())
        self.unfound = [term for term in self.terms if term not in found]

    def terms_of(self, text: str, language: str = "") -> list[str]:
        language = language or self.language
        return [term for term in terms(_plain(text, language), language) if term not in self._own_name]

    def shared_with(self, text: str, language: str = "") -> frozenset[str]:
        """The claim's terms that the text has."""
        vocabulary = Vocabulary(_plain(text, language or self.language), self.language)
        return frozenset(term for term in self.terms if term in vocabulary)

    @cached_property
    def is_personal(self) -> bool:
        """Whether the claim speaks of the owner, by name or by a pronoun."""
        claim = with_owner_marked(self.claim, self.language, owner=self.owner)
        return OWNER in claim or any(phrases(key, self.language).search(claim) for key in ("her", "his"))

    @cached_property
    def is_translation(self) -> bool:
        best = max(self.lines, key=lambda line: len(self.shared[line]))
        return all(line.language != self.language for line in self.lines) or best.language != self.language

    @cached_property
    def main(self) -> list[Line]:
        """The fewest lines that hold the claim's words, or its meaning where it has other words. Best first."""
        chosen: list[Line] = []
        if self.is_translation or not any(self.shared.values()):
            chosen = self._nearest_lines()
        wanted = set().union(*self.shared.values()).difference(*map(self.shared.__getitem__, chosen))
        wanted -= self.in_labels & self.in_headings  # "Engineer" in a job's name asks for no line about engineers
        while fitting := [line for line in self.lines if self.shared[line] & wanted and _fits(chosen, line)]:
            chosen.append(max(fitting, key=lambda line: self._merit(line, wanted)))
            wanted -= self.shared[chosen[-1]]
        return chosen or [max(self.lines, key=lambda line: len(self.shared[line]))]

    @cached_property
    def read(self) -> list[Line]:
        """Those lines with the ones that they cannot be read without, in the order of the evidence."""
        wanted = {(line.passage, position) for line in self.main for position in (line.position, *line.needs)}
        return [line for line in self.lines if (line.passage, line.position) in wanted]

    @cached_property
    def nearest_clause(self) -> str:
        """For a translation, the part of its best line that it says."""
        parts = clauses(self.main[0].text, self.main[0].language) or [""]
        return parts[self._nearest(parts, self.claim) or 0]

    def _nearest(self, texts: Sequence[str], to: str) -> int | None:
        """Which text is the closest in meaning. None without a search model that knows several languages."""
        model = embedder()
        if not (model and model.multilingual and texts):
            return None
        if len(texts) == 1:
            return 0
        return int(np.argmax([_vector(model, text) @ _vector(model, to) for text in texts]))

    def _nearest_lines(self) -> list[Line]:
        telling = [line for line in self.lines if not line.only_names_its_entry]
        likeliest = sorted(telling, key=lambda line: -len(self.shared[line]))[:MOST_COMPARED]
        parts = filter(None, map(self._beyond_the_job, [self.claim, *long_clauses(self.claim, self.language)]))
        found = [self._nearest([line.text for line in likeliest], part) for part in parts]
        chosen: list[Line] = []
        for line in likeliest if None in found else [likeliest[position or 0] for position in found]:
            if line not in chosen and _fits(chosen, line):
                chosen.append(line)
        return chosen

    def _beyond_the_job(self, text: str) -> str:
        """Without the job's name and dates, which every line under it is as near to. Empty if no fact is left."""
        if not self.in_labels:
            return text
        known = {*self.in_labels, *months(self.language)}
        rest = " ".join(word for word in text.split() if known.isdisjoint(words(word)))
        is_job_word = phrases("job_words", self.language).fullmatch
        return rest if any(term.isalpha() and not is_job_word(term) for term in self.terms_of(rest)) else ""

    def _merit(self, line: Line, wanted: set[str]) -> tuple[int, ...]:
        return len(self.shared[line] & wanted), len(self.shared[line]), -len(line.text)


def _fits(chosen: list[Line], line: Line) -> bool:
    return not chosen or sum(len(each.text) for each in (*chosen, line)) <= GROUND_CHARS


@lru_cache(maxsize=4096)
def _plain(text: str, language: str) -> str:
    return in_digits(spell_out_dates(text, language), language)


@lru_cache(maxsize=2048)
def _vector(model: Embedder, text: str) -> NDArray[np.float32]:
    return model.embed([text])[0]
