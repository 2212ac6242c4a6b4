"""Evidence for a requirement that names no product, such as "mentoring junior colleagues"."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent.matching.needs import Need
from agent.proof.meaning import QUEUE
from knowledge.languages import table
from knowledge.languages.detection import detect_language
from knowledge.languages.grammar import stems
from knowledge.local_models.entailment import TooLong, entailers
from knowledge.record.entries import Line
from knowledge.record.mentions import Mention, affirms, is_under_a_denial
from knowledge.record.words import words_in
from knowledge.snapshot import Snapshot

CANDIDATES = 6
JUDGEMENTS = 24  # for a whole advertisement, which keeps it within seconds
ENTAILED = 0.5
MOST_QUOTES = 2


@dataclass(frozen=True, kw_only=True)
class Candidate:
    mention: Mention
    shared: float  # the share of the subject's words that the sentence has


class Judge:
    def __init__(self, knowledge: Snapshot, *, language: str, subjects: int) -> None:
        self._knowledge, self._language = knowledge, language
        self._tries = max(JUDGEMENTS // max(subjects, 1), 1)

    def evidence(self, need: Need) -> list[Mention]:
        candidates = list(self._candidates(need))
        if whole := [each.mention for each in candidates if each.shared == 1]:
            return whole[:MOST_QUOTES]
        return next(([each.mention] for each in candidates[: self._tries] if self._chance(need, each) >= ENTAILED), [])

    def _candidates(self, need: Need) -> Iterator[Candidate]:
        wanted = set(stems(need.keywords, self._language))
        for quote in self._knowledge.closest_sentences(need.subject, limit=CANDIDATES):
            words = words_in(quote.text)
            shared = {
                word: stem for word, stem in zip(words, stems(words, self._language), strict=True) if stem in wanted
            }
            line = Line(quote.excerpt, next(text for text in quote.excerpt.text.split("\n") if quote.text in text))
            if affirms(quote.text, list(shared)) and not is_under_a_denial(line):
                mention = Mention(line=line, sentence=quote.text, spelling="")
                yield Candidate(mention=mention, shared=len(set(shared.values())) / len(wanted))

    def _chance(self, need: Need, candidate: Candidate) -> float:
        if (models := entailers()) is None:
            return 0
        sentence = candidate.mention.sentence
        model = models.english if self._language == detect_language(sentence) == "en" else models.general
        hypothesis = table(self._language, "matching")["checker"]["hypothesis"].format(subject=need.subject)
        try:
            return QUEUE.run(lambda: model.judge(sentence, hypothesis)).entailment
        except TooLong:
            return 0
