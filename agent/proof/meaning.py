"""Asks the entailment model. It must say yes, and be the surer the fewer of the claim's words the evidence has."""

from agent.proof.grounds import Grounds
from agent.proof.model_queue import ModelQueue
from agent.proof.premises import hypothesis, premise
from agent.proof.verdict import Verdict
from knowledge.local_models.entailment import Entailers, Judgement

# The chance of entailment that a sentence needs.
LIKELY = 0.5
REWORDED = 0.9  # if over a third of its terms are new
TRANSLATED = 0.8
CONTRADICTED = 0.5

QUEUE = ModelQueue(places=16, wait_seconds=1.5, run_seconds=10)


def judge_meaning(grounds: Grounds, models: Entailers) -> Verdict:
    languages = {grounds.language, *(line.language for line in grounds.read)}
    model = models.english if languages == {"en"} else models.general
    pair = premise(grounds), hypothesis(grounds)
    judgement = QUEUE.run(lambda: model.judge(*pair))
    supported = judgement.entailment >= _bar(grounds)
    return Verdict(supported, _reason(supported, judgement, grounds), score=judgement.entailment)


def _bar(grounds: Grounds) -> float:
    if grounds.is_translation:
        return TRANSLATED
    return REWORDED if 3 * len(grounds.unfound) > len(grounds.terms) else LIKELY


def _reason(supported: bool, judgement: Judgement, grounds: Grounds) -> str:
    if supported:
        return "The passage says this in other words."
    if judgement.contradiction >= CONTRADICTED:
        return "The passage seems to say otherwise."
    lacking = "" if grounds.is_translation else ", ".join(f"“{word}”" for word in grounds.unfound[:5])
    return "The passage does not clearly say all of this." + (f" It lacks {lacking}." if lacking else "")
