"""What one reply has told the visitor, so that no fact is said twice."""

from collections.abc import Iterable

from agent.proof.terms import Vocabulary, terms
from knowledge.search.words import words
from knowledge.text.phrases import phrases

MOSTLY = 0.6  # of a sentence's terms


class Told:
    def __init__(self, owner: str) -> None:
        self._own_name = Vocabulary(owner)
        self._shown: list[str] = []
        self._stored: set[tuple[str, ...]] = set()

    def __bool__(self) -> bool:
        return bool(self._shown)

    def add(self, shown: str, stored: Iterable[str] = ()) -> None:
        """`stored` are the owner's sentences that the shown text quotes or rests on."""
        self._shown.append(shown)
        self._stored.update(tuple(words(sentence)) for sentence in (shown, *stored))

    def has_used(self, stored: str) -> bool:
        return tuple(words(stored)) in self._stored

    def repeats(self, claim: str, evidence: str) -> bool:
        """All that the claim takes from its evidence stands in one text that was shown."""
        wanted, known = self.terms(claim), Vocabulary(evidence)
        facts = [term for term in wanted if term in known]
        if len(facts) < MOSTLY * len(wanted):
            facts = wanted  # a translation, or a free paraphrase
        denies = phrases("denials").search
        return bool(facts) and any(
            (denies(shown) or not denies(claim)) and all(map(Vocabulary(shown, exact=True).__contains__, facts))
            for shown in self._shown
        )

    def terms(self, text: str) -> list[str]:
        return [term for term in terms(text) if term not in self._own_name]
