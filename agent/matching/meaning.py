"""Evidence for a requirement that names no product, such as "mentoring junior colleagues".

No sign is enough alone: likeness puts bridges beside tunnels, and the entailment model says yes to much that is only
near. The thresholds were chosen on the tuning half of `python -m benchmarks.matching`.
"""

from dataclasses import dataclass
from itertools import pairwise

from agent.matching.needs import Need
from agent.proof.meaning import QUEUE
from agent.proof.model_queue import Overloaded
from knowledge.languages import DEFAULT, table
from knowledge.languages.detection import detect_language
from knowledge.languages.grammar import stems
from knowledge.local_models.embedding import embedder
from knowledge.local_models.entailment import TooLong, entailers
from knowledge.record.entries import Line
from knowledge.record.labels import without_dates
from knowledge.record.mentions import Mention, affirms, is_under_a_denial
from knowledge.record.words import words_in
from knowledge.search.documents import under_its_heading
from knowledge.snapshot import Snapshot

SEARCHED = 10  # sentences
COMPARED = 4
JUDGEMENTS = 20  # by the entailment model for a whole advertisement, which keeps it within seconds
MOST_QUOTES = 2

NEAR, CLOSE = 0.25, 0.48  # cosines
LIKELY = 0.6  # a chance of entailment


@dataclass(frozen=True, kw_only=True)
class Candidate:
    mention: Mention
    is_affirmed: bool
    shared: int  # how many of the subject's words it has
    has_phrase: bool  # two of them in a row, or all of several


class Judge:
    def __init__(self, knowledge: Snapshot, *, language: str, subjects: int) -> None:
        self._knowledge, self._language = knowledge, language
        self._tries = max(JUDGEMENTS // max(subjects, 1), 1)

    def evidence(self, need: Need) -> list[Mention]:
        found = self._candidates(need)
        candidates = [each for each in found if each.is_affirmed]
        if by_phrase := [each.mention for each in candidates if each.has_phrase]:
            return by_phrase[:MOST_QUOTES]
        # What the documents deny in so many words, nothing merely like it can show.
        if any(each.shared == len(set(need.keywords)) and not each.is_affirmed for each in found):
            return [each.mention for each in candidates if each.shared == len(set(need.keywords))][:MOST_QUOTES]
        candidates = candidates[:COMPARED]
        near = [pair for pair in zip(candidates, self._likeness(need, candidates), strict=True) if pair[1] >= NEAR]
        by_words = [each for each, cosine in near if each.shared >= min(len(need.keywords), 2) and cosine >= CLOSE]
        if by_words:
            return [each.mention for each in by_words[:MOST_QUOTES]]
        for each, _ in near[: self._tries]:
            if self._chance(need, each.mention) >= LIKELY:
                return [each.mention]
        return []

    def _candidates(self, need: Need) -> list[Candidate]:
        wanted = stems(need.keywords, self._language)
        phrases = {pair for pair in pairwise(stems(words_in(need.subject), self._language)) if set(wanted) >= set(pair)}
        candidates = []
        for quote in self._knowledge.closest_sentences(need.subject, limit=SEARCHED):
            if not (words := words_in(without_dates(quote.text))):
                continue
            stemmed = stems(words, self._language)
            shared = {word: stem for word, stem in zip(words, stemmed, strict=True) if stem in wanted}
            line = Line(quote.excerpt, next(text for text in quote.excerpt.text.split("\n") if quote.text in text))
            has_all = len(set(shared.values())) == len(set(wanted)) > 1
            candidate = Candidate(
                mention=Mention(line=line, sentence=quote.text, spelling=""),
                is_affirmed=affirms(quote.text, list(shared)) and not is_under_a_denial(line),
                shared=len(set(shared.values())),
                has_phrase=has_all or not phrases.isdisjoint(pairwise(stemmed)),
            )
            candidates.append(candidate)
        return candidates

    def _likeness(self, need: Need, candidates: list[Candidate]) -> list[float]:
        """Without a model that knows the language, only a sentence with every word of the subject is close."""
        model = embedder()
        if not candidates or model is None or not (model.multilingual or self._language == DEFAULT):
            return [float(each.shared == len(set(need.keywords))) for each in candidates]
        subject, *sentences = model.embed([need.subject, *(each.mention.sentence for each in candidates)])
        return [float(subject @ sentence) for sentence in sentences]

    def _chance(self, need: Need, mention: Mention) -> float:
        """Under its heading, which often names the field that the sentence is in."""
        if (models := entailers()) is None:
            return 0
        model = models.english if self._language == detect_language(mention.sentence) == DEFAULT else models.general
        hypothesis = table(self._language, "matching")["checker"]["hypothesis"].format(subject=need.subject)
        premise = under_its_heading(mention.line.excerpt, mention.sentence)
        try:
            return QUEUE.run(lambda: model.judge(premise, hypothesis)).entailment
        except (TooLong, Overloaded):
            return 0
