"""The weights and thresholds that go with each search model. Chosen with benchmarks/search_accuracy.py."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knowledge.languages import CODES
from knowledge.local_models.catalog import RETRIEVER
from knowledge.local_models.embedding import Embedder
from knowledge.search.query import Query

SMALL_SITE = 40  # passages


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """A score is a cosine plus `keywords` times a mean BM25 score. All else here is on that scale."""

    keywords: float
    own_meaning: float  # the share of a sentence's cosine that is its own, and not its passage's
    unit: float  # a small difference: that in which knowledge.search.standing counts
    margin: float  # how far below the best passage another may score and still be quoted
    unrelated: float  # what a text scores that has nothing to do with the question
    near: float  # below this, the documents have nothing on the question
    impersonal: float  # added to that for a question without "she" or "you"
    doubtful: float  # or else for a doubtful one
    chance: float = 0  # and for a large site, where some passage will be alike by chance
    foreign: float = 0  # and for a language without a folder, whose words are not understood
    presence: float = 0  # for a passage that has all of the question's words, however common
    unembedded: float = 0  # and more if it has no vector yet, so that a new document is found by its words

    def floor(self, question: Query, *, lacking: NDArray[np.bool_]) -> NDArray[np.float64]:
        """For each passage. That it is `lacking` one of the question's words says more, the larger the site is."""
        doubt = self.doubtful if question.doubtful else 0 if question.about_owner else self.impersonal
        size = math.log10(min(max(len(lacking) / SMALL_SITE, 1), 10))
        return self.near + doubt + self.chance * size * (1 + lacking) + self.foreign * (question.language not in CODES)


RETRIEVING = Calibration(
    keywords=0.06,
    own_meaning=0.35,
    unit=0.02,
    margin=0.13,
    unrelated=0.55,
    near=0.645,
    impersonal=-0.02,
    doubtful=0.065,
    chance=0.055,
    foreign=-0.04,
    presence=0.05,
    unembedded=0.2,
)
MULTILINGUAL = Calibration(
    keywords=0.33, own_meaning=0.6, unit=0.04, margin=0.3, unrelated=0.2, near=0.2, impersonal=0.12, doubtful=0.36
)
ENGLISH = Calibration(
    keywords=0.5, own_meaning=0.6, unit=0.04, margin=0.3, unrelated=0.2, near=0.2, impersonal=0.1, doubtful=0.45
)
KEYWORDS_ONLY = Calibration(
    keywords=1.0, own_meaning=0, unit=0.04, margin=0.3, unrelated=0, near=0.1, impersonal=0.15, doubtful=0.6
)


def calibration_for(model: Embedder | None) -> Calibration:
    if model is None:
        return KEYWORDS_ONLY
    if model.name == RETRIEVER.best:
        return RETRIEVING
    return MULTILINGUAL if model.multilingual else ENGLISH
