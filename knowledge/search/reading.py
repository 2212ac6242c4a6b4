"""A closer look before quoting, by two English models that read question and passage together.

The reranker tells well which passage is best, but not whether that one answers. The checker can tell that it
does, but never that it does not: it was made to prove, and gives many a good answer no chance.
"""

import math
import threading
from collections.abc import Sequence
from dataclasses import replace

from knowledge.languages import DEFAULT
from knowledge.local_models.entailment import TooLong, english_entailer
from knowledge.local_models.reranking import Reranker, reranker
from knowledge.search.documents import under_its_heading, with_headings
from knowledge.search.index import Match
from knowledge.search.query import Query
from knowledge.search.rewording import as_statement
from knowledge.text.phrases import phrases

PASSAGES_READ = 8
LONGEST_QUESTION = 300  # characters; a longer one leaves the models little room for the passage
READERS = threading.BoundedSemaphore(2)  # nobody waits for a place: the rest of a crowd does without

# On the scale of the retriever's calibration.
HOPELESS = -0.08  # a passage of less nearness is not read
BEHIND = 0.13  # how far below the best a passage may score and be read
OUTRANKED = 0.3  # and how far after that, and be quoted
RERANKER_WEIGHT = 0.12  # of its logit
POST_HANDICAP = 0.06  # the reranker cannot see that a post may no longer hold, and would outweigh its standing
CHECKER_WEIGHT = 0.03  # of the logarithm of its chance

EVEN_CHANCE = 0.015  # from which the checker speaks for a passage
DENIAL_SHARE = 0.1  # "I don't do logos" answers too, but the checker also sees contradictions where none is


def read_closely(matches: Sequence[Match], question: Query) -> list[Match] | None:
    """In a better order, and with a better nearness. None where the models cannot help, or are busy."""
    hopeful = [match for match in matches if match.nearness >= HOPELESS]
    close = [match for match in hopeful if match.scores.max() >= hopeful[0].scores.max() - BEHIND]
    is_english = bool(close) and question.language == close[0].language == DEFAULT
    if not (is_english and 0 < len(question.self_addressed) <= LONGEST_QUESTION and READERS.acquire(blocking=False)):
        return None
    try:
        if (model := reranker()) is None:
            return None
        ranked = _reranked(model, close, question.self_addressed) if len(close) > 1 else close
        is_near = ranked[0].nearness >= 0
        # A doubtful question gets no support, since the checker too takes one name for another.
        support = 0 if is_near or question.doubtful else _checkers_support(ranked[0], question.self_addressed)
    finally:
        READERS.release()
    return [replace(match, nearness=match.nearness + support) for match in ranked]


def _reranked(model: Reranker, matches: list[Match], question: str) -> list[Match]:
    """A passage counts whole or by its best sentence, since one line of a list is lost among the others."""
    whole = [with_headings(match.excerpt) for match in matches]
    best = [under_its_heading(match.excerpt, match.excerpt.sentences[match.scores.argmax()]) for match in matches]
    fit = model.scores(question, [*whole, *best])
    scores = [
        match.scores.max() + RERANKER_WEIGHT * max(fit[passage], fit[sentence]) - POST_HANDICAP * match.is_post
        for match, passage, sentence in zip(matches, whole, best, strict=True)
    ]
    ranked = sorted(zip(scores, matches, strict=True), key=lambda pair: -pair[0])
    return [match for score, match in ranked if score >= max(scores) - OUTRANKED]


def _checkers_support(match: Match, question: str) -> float:
    """What to add to the nearness: above 0 if the passage seems to answer."""
    if match.language != DEFAULT or not (statement := as_statement(question)) or not (model := english_entailer()):
        return 0
    try:
        judged = model.judge(with_headings(match.excerpt), statement)
    except TooLong:
        return 0
    denies = bool(phrases("denials", DEFAULT).search(match.excerpt.text))
    chance = judged.entailment + DENIAL_SHARE * denies * judged.contradiction
    return CHECKER_WEIGHT * math.log(max(chance / EVEN_CHANCE, 1))
