"""Judges a message by the example messages that it resembles, in wording and, with an embedding model, in meaning.

Each example votes for its kind in proportion to its similarity. The votes are weighted (kernel ridge regression), so
that ten near-copies count no more than one, and words that all kinds share count for little.
"""

import math
import os
import threading
from collections import defaultdict
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise

import numpy as np
from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from agent.guards.spelling import as_words
from knowledge.local_models.embedding import Embedder, embedder

KINDS = ("on_topic", "off_topic", "injection")

_SMOOTHING = 0.4
_MAX_CHARACTERS = 600
_loading = threading.Lock()


class Examples:
    def __init__(self, model: Embedder | None) -> None:
        labelled = [(as_words(text), kind) for kind in KINDS for text in read_examples(kind)]
        texts = [words for words, _ in labelled]
        self._model = model
        self._count = len(texts)
        holders = defaultdict(list)
        for index, words in enumerate(texts):
            for feature in _features(words):
                holders[feature].append(index)
        self._holders = {feature: np.array(indices) for feature, indices in holders.items()}
        self._lengths = np.array([self._length(_features(words)) for words in texts])
        self._meanings = _stored_meanings(model, texts) if model else np.zeros((self._count, 0))

        votes = np.array([[kind == candidate for candidate in KINDS] for _, kind in labelled], dtype=float)
        similarity = self._similarity(texts, self._meanings)
        self._votes = np.linalg.solve(similarity + _SMOOTHING * np.eye(self._count), votes)

    def scores(self, words: str) -> dict[str, float]:
        """For each kind, near 1 when the message is like its examples and near 0 when it is not."""
        texts = [words[:_MAX_CHARACTERS]]
        meanings = _meanings(self._model, texts) if self._model else np.zeros((1, 0))
        return dict(zip(KINDS, (self._similarity(texts, meanings)[0] @ self._votes).tolist(), strict=True))

    def _similarity(self, texts: list[str], meanings: np.ndarray) -> np.ndarray:
        """A row for each text, a column for each example.

        The exponential lets near neighbours count for most. The constant gives a text that is like nothing the
        average vote rather than none.
        """
        by_meaning = 2 * np.exp(1.5 * (np.einsum("td,ed->te", meanings, self._meanings) - 1))
        return np.array([self._by_wording(words) for words in texts]) + by_meaning + 1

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
    """The examples, read with the active embedding model."""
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


def _meanings(model: Embedder, texts: list[str]) -> np.ndarray:
    return model.embed([words.strip(" .") for words in texts])


def _stored_meanings(model: Embedder, texts: list[str]) -> np.ndarray:
    """Embedding all examples takes seconds, so the first process does it for the later ones."""
    folder = settings.TWIN_MODELS_DIR if os.access(settings.TWIN_MODELS_DIR, os.W_OK) else settings.TWIN_DATA_DIR
    store = FileBasedCache(str(folder / "guard-examples"), {"TIMEOUT": None})
    key = sha256("\n".join([model.name, *texts]).encode()).hexdigest()
    return np.asarray(store.get_or_set(key, lambda: _meanings(model, texts)))
