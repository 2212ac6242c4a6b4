"""Asks the entailment model. It must say yes, and be all but sure of a sentence that brings many words of its own."""

from agent.proof.grounds import Grounds
from agent.proof.lines import long_clauses
from agent.proof.model_queue import ModelQueue
from agent.proof.omissions import may_drop_denial
from agent.proof.premises import hypothesis, premise
from agent.proof.verdict import Verdict
from knowledge.local_models.entailment import Entailers, Judgement
from knowledge.text.phrases import phrases

# The chance of entailment that a sentence needs. For any other, it must be the model's likeliest answer.
DESPITE_A_DENIAL = 0.98
REWORDED = 0.97
TRANSLATED = 0.85  # also for a reworded sentence in another language than English
TRANSLATED_CLAUSE = 0.3  # on top of the whole; a clause often lacks its subject
# A sentence is reworded from this many terms that the evidence lacks, if they are over this share of its terms.
NEW_TERMS, NEW_SHARE = 3, 0.2
MOST_CLAUSES = 3

QUEUE = ModelQueue(places=16, wait_seconds=1.5, run_seconds=10)


def judge_meaning(grounds: Grounds, models: Entailers) -> Verdict:
    languages = {grounds.language, *(line.language for line in grounds.read)}
    model = models.english if languages == {"en"} else models.general
    stated, claimed = premise(grounds), hypothesis(grounds)
    new = _new_terms(grounds, stated)
    questions = _questions(claimed, grounds, new)

    def ask() -> Verdict:
        for part, bar in questions:
            judgement = model.judge(stated, part)
            if judgement.entailment < (bar or max(judgement.contradiction, _silence(judgement))):
                return Verdict(False, _objection(judgement, new), score=judgement.entailment)
        return Verdict(True, "The passage says this in other words.", score=judgement.entailment)

    return QUEUE.run(ask)


def _questions(claimed: str, grounds: Grounds, new: list[str]) -> list[tuple[str, float]]:
    """No shared words watch over a translation, and the model overlooks one wrong word in a long sentence."""
    later_clauses = long_clauses(claimed, grounds.language)[1:MOST_CLAUSES] if grounds.is_translation else []
    return [*((clause, TRANSLATED_CLAUSE) for clause in later_clauses), (claimed, _bar(grounds, new))]


def _bar(grounds: Grounds, new: list[str]) -> float:
    if may_drop_denial(grounds):
        return DESPITE_A_DENIAL
    if len(new) >= NEW_TERMS and len(new) > NEW_SHARE * len(grounds.terms):
        return REWORDED if grounds.language == "en" else TRANSLATED
    return TRANSLATED if grounds.is_translation else 0


def _new_terms(grounds: Grounds, stated: str) -> list[str]:
    if grounds.is_translation:
        return []
    keys = ["denials", "job_words"] if grounds.main[0].entry else ["denials"]
    new = [term for term in grounds.unfound if term not in grounds.shared_with(stated)]
    return [term for term in new if not any(phrases(key, grounds.language).fullmatch(term) for key in keys)]


def _silence(judgement: Judgement) -> float:
    return 1 - judgement.entailment - judgement.contradiction


def _objection(judgement: Judgement, new: list[str]) -> str:
    if judgement.contradiction > max(judgement.entailment, _silence(judgement)):
        return "The passage seems to say otherwise."
    lacking = ", ".join(f"“{word}”" for word in new[:5])
    return "The passage does not clearly say all of this." + (f" It lacks {lacking}." if lacking else "")
