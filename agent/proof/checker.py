import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent.proof.verdict import Evidence, Verdict
from knowledge.sentences import split_sentences


@dataclass(frozen=True, kw_only=True)
class CheckerStatus:
    kind: Literal["model", "rules"]
    name: str
    advice: str


def check(claim: str, evidence: Sequence[Evidence], *, owner: str = "", previous: str = "") -> Verdict:
    stored = {sentence for passage in evidence for sentence in split_sentences(passage.text)}
    sentences = split_sentences(claim)
    if sentences and stored.issuperset(sentences):
        first_person = bool(re.search(r"\b(I|[Mm]y|[Ww]e|[Oo]ur|me|[Ii]k|[Mm]ijn)\b", claim))
        return Verdict(True, "These are the passage's own words.", verbatim=True, first_person=first_person)
    return Verdict(False, "It is not a whole stored sentence, and there is no checker model to judge its meaning.")


def checker_status() -> CheckerStatus:
    return CheckerStatus(kind="rules", name="rules", advice="Run `twin models` and restart.")


def warm_up() -> None:
    """Loads the model."""
