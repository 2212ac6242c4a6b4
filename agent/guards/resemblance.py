"""Judges a message by the example messages that it resembles, in wording and, with an embedding model, in meaning.

Each example votes for its kind in proportion to its similarity. The votes are weighted (kernel ridge regression), so
that ten near-copies count no more than one, and words that all kinds share count for little.
"""

import math
import threading
from collections import defaultdict
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise

import numpy as np

from agent.guards.spelling import as_words
from knowledge.local_models.embedding import Embedder, embedder

KINDS = ("on_topic", "off_topic", "injection")

_SMOOTHING = 0.5
_WEIGHT_OF_MEANING = 1.0
_MAX_CHARACTERS = 600
_loading = threading.Lock()


class Examples:
    def __init__(self, model: Embedder | None) -> None:
        labelled = [(as_words(text), kind) for kind in KINDS for text in read_examples(kind)]
        self._model = model
        self._count = len(labelled)
        holders = defaultdict(list)
        for index, (words, _) in enumerate(labelled):
            for feature in _features(words):
                holders[feature].append(index)
        self._holders = {feature: np.array(indices) for feature, indices in holders.items()}
        self._lengths = np.array([self._length(_features(words)) for words, _ in labelled])
        self._meanings = model.embed([_as_text(words) for words, _ in labelled]) if model else None

        similarity = np.array([self._by_wording(words) for words, _ in labelled])
        if self._meanings is not None:
            similarity += _WEIGHT_OF_MEANING * self._meanings @ self._meanings.T
        votes = np.array([[kind == candidate for candidate in KINDS] for _, kind in labelled], dtype=float)
        self._votes = np.linalg.solve(similarity + _SMOOTHING * np.eye(self._count), votes)

    def scores(self, words: str) -> dict[str, float]:
        """For each kind, near 1 when the message is like its examples and near 0 when it is not."""
        words = words[:_MAX_CHARACTERS]
        similarity = self._by_wording(words)
        if self._model and self._meanings is not None:
            similarity += _WEIGHT_OF_MEANING * self._meanings @ self._model.embed([_as_text(words)])[0]
        return dict(zip(KINDS, (similarity @ self._votes).tolist(), strict=True))

    def _by_wording(self, words: str) -> np.ndarray:
        """The cosine between the message's features and each example's, rare features weighing most."""
        features = _features(words)
        shared = np.zeros(self._count)
        for feature in features & self._holders.keys():
            shared[self._holders[feature]] += self._rarity(feature) ** 2
        return shared / (self._lengths * self._length(features))

    def _rarity(self, feature: str) -> float:
        return math.log(self._count / (len(self._holders.get(feature, ())) + 1))

    def _length(self, features: set[str]) -> float:
        return math.hypot(*map(self._rarity, features))


def examples() -> Examples:
    """The examples, read with the active embedding model. The first call takes a few seconds."""
    model = embedder()
    with _loading:
        return _examples_for(model)


_examples_for = lru_cache(maxsize=1)(Examples)


def read_examples(kind: str) -> list[str]:
    lines = (files("agent.guards") / "examples" / f"{kind}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _features(words: str) -> set[str]:
    """Words, pairs of words, and the beginnings and ends of long words, which Dutch compounds share."""
    tokens = words.split()
    stems = {part for token in tokens if len(token) > 5 for part in (f"{token[:5]}-", f"-{token[-5:]}")}
    return {*tokens, *map(" ".join, pairwise(tokens)), *stems}


def _as_text(words: str) -> str:
    return words.strip(" .")
