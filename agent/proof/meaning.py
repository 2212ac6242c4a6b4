"""Asks the entailment model, and weighs its answer with the words that claim and evidence share.

Alone, the model doubts too many faithful sentences and the words pass every swap. The weights were chosen on one
half of the labelled rows; `python -m benchmarks.proof_accuracy` shows both halves.
"""

import math
from collections.abc import Sequence

from agent.proof.model_queue import ModelQueue
from agent.proof.numbers import in_digits
from agent.proof.premises import Premises
from agent.proof.terms import word_pairs
from agent.proof.verdict import Evidence, Verdict
from agent.proof.wording import wording_faults
from knowledge.languages.detection import detect_language
from knowledge.local_models.entailment import Entailer, Entailers, Judgement

CONTRADICTED = 0.5  # from this chance of a contradiction, no number of shared words helps
HOPELESS = 0.01  # nor below this chance of entailment
HOPELESS_WITH_NEW_WORDS = 0.1
CERTAIN = 0.98  # from this chance, a sentence needs no word in common
TRANSLATED = 0.8  # the chance that a sentence in another language needs
MODEL_WEIGHT = 0.045  # for the log-odds of entailment, against an overlap from 0 to 1
NEW_WORD_COST = 0.02
ENOUGH = 0.5
MOST_WINDOWS = 8

QUEUE = ModelQueue(places=16, wait_seconds=1.5, run_seconds=10)


def judge_meaning(claim: str, evidence: Sequence[Evidence], models: Entailers, *, owner: str) -> Verdict:
    language = detect_language(claim)
    languages = {detect_language(passage.text, default=language) for passage in evidence}
    model = models.english if languages | {language} == {"en"} else models.general
    claim = in_digits(claim)
    premises = Premises(claim, evidence, owner=owner)
    if languages != {language} or not premises.closest:
        bar = CERTAIN if languages == {language} else TRANSLATED
        return _judge_in_windows(claim, premises.windows(), model, bar=bar, owner=owner)
    if fault := next(wording_faults(claim, premises.closest, owner=owner), None):
        return Verdict(False, fault)
    judgement = QUEUE.run(lambda: model.judge(premises.closest, claim))
    return _verdict(_is_convincing(judgement, claim, premises), judgement, unfound=premises.unfound)


def _judge_in_windows(claim: str, windows: list[str], model: Entailer, *, bar: float, owner: str) -> Verdict:
    """Without words to go by, the model reads part after part until one proves the claim."""

    def read() -> tuple[Judgement, str]:
        results = []
        for window in windows[:MOST_WINDOWS]:
            results.append((model.judge(window, claim), window))
            if results[-1][0].entailment >= bar:
                break
        return max(results, key=lambda result: result[0].entailment)

    judgement, window = QUEUE.run(read)
    if judgement.entailment >= bar:
        fault = next(wording_faults(claim, window, owner=owner), None)
        return Verdict(False, fault) if fault else _verdict(True, judgement)
    if len(windows) > MOST_WINDOWS:
        reason = (
            f"The evidence is very long, and the likeliest {MOST_WINDOWS} of its {len(windows)} parts do not say this."
        )
        return Verdict(False, reason, score=judgement.entailment)
    return _verdict(False, judgement)


def _overlap(claim: str, premises: Premises) -> float:
    """How much of the claim stands in the evidence, in one sentence of it, and in the same order."""
    count, pairs = max(len(premises.terms), 1), word_pairs(claim)
    anywhere = 1 - len(premises.unfound) / count
    together = premises.most_in_one_sentence / count
    in_order = len(pairs & word_pairs(premises.closest)) / max(len(pairs), 1)
    return 0.3 * anywhere + 0.5 * together + 0.2 * in_order - NEW_WORD_COST * len(premises.unfound)


def _is_convincing(judgement: Judgement, claim: str, premises: Premises) -> bool:
    chance = judgement.entailment
    if judgement.contradiction >= CONTRADICTED or chance < (HOPELESS_WITH_NEW_WORDS if premises.unfound else HOPELESS):
        return False
    return chance >= CERTAIN or _overlap(claim, premises) + MODEL_WEIGHT * math.log(chance / (1 - chance)) >= ENOUGH


def _verdict(supported: bool, judgement: Judgement, *, unfound: Sequence[str] = ()) -> Verdict:
    if supported:
        reason = "The passage says this in other words."
    elif judgement.contradiction >= CONTRADICTED:
        reason = "The passage seems to say otherwise."
    else:
        lacking = ", ".join(f"“{word}”" for word in unfound[:5])
        reason = "The passage does not clearly say all of this." + (f" It lacks {lacking}." if lacking else "")
    return Verdict(supported, reason, score=judgement.entailment)
