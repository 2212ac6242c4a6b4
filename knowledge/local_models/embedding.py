"""The model that turns text into vectors, for search and the guards."""

import logging
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from numpy.typing import NDArray

from knowledge.local_models.catalog import (
    EMBEDDING,
    RETRIEVER,
    STARTER,
    ModelError,
    ModelFiles,
    chosen,
    stored,
)
from knowledge.local_models.runtime import Network, side_by_side

logger = logging.getLogger(__name__)

TOKENS_READ = 256  # more than a passage with its headings has
MULTILINGUAL_VOCABULARY = 100_000  # models for one language have 30,000 to 50,000 tokens

_loading = threading.Lock()


class Embedder:
    def __init__(self, files: ModelFiles, *, tokenizer_of: Network | None = None) -> None:
        self.network = Network(files, one_core=True, tokenizer_of=tokenizer_of)
        self.name = files.name
        self.multilingual: bool = self.network.config.get("vocab_size", 0) >= MULTILINGUAL_VOCABULARY
        probe = self.network.run("probe")
        if probe.ndim != 2:
            raise ModelError(f"{files.name} is not an embedding model: it gives no vector for each token.")
        self.dimensions: int = probe.shape[1]

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of length 1 for each text."""
        rows = np.array(side_by_side(self._vector, texts), dtype=np.float32).reshape(-1, self.dimensions)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def _vector(self, text: str) -> NDArray[np.float32]:
        tokens = self.network.run(text, cut_at=min(TOKENS_READ, self.network.window))
        return tokens[0] if self.name == RETRIEVER.best else tokens.mean(axis=0)  # as each was trained


@dataclass(frozen=True, kw_only=True)
class EmbeddingStatus:
    name: str  # "none" while search runs on keywords alone
    advice: str  # how to get better search, or ""


def embedder() -> Embedder | None:
    """This process's model. None when it is switched off, or when the starter could not be fetched."""
    with _loading:
        return _load(settings.TWIN_EMBEDDING_MODEL, settings.TWIN_MODELS_DIR)


def retriever() -> Embedder | None:
    """The model that finds the passages for a question: the one made for that, or else `embedder()`."""
    model = embedder()
    with _loading:
        return _retriever_beside(model) if model else None


def embedding_status() -> EmbeddingStatus:
    """What this process searches with. A model that was fetched after it started does not count."""
    if model := embedder():
        advice = "Search understands English only. Run `twin models` and restart for search across languages."
        return EmbeddingStatus(name=model.name, advice=advice if model.name == STARTER else "")
    if chosen(EMBEDDING) is None:
        return EmbeddingStatus(name="none", advice="Search uses keywords only. Unset TWIN_EMBEDDING_MODEL for more.")
    return EmbeddingStatus(
        name="none", advice="Search uses keywords only, as it has no model. Run `twin models` when online, and restart."
    )


@cache
def _load(*_settings: object) -> Embedder | None:
    """Once for each value of the settings: a process that is offline does not try again on every question."""
    files = chosen(EMBEDDING)
    if files is None:
        return None
    if files.name != STARTER:
        try:
            return Embedder(files)
        except ModelError as error:
            if settings.TWIN_EMBEDDING_MODEL:
                raise ImproperlyConfigured(f"{EMBEDDING.setting}: {error}") from error
            logger.warning("Search does without its multilingual model. %s", error)
    return _starter()


@cache
def _retriever_beside(model: Embedder) -> Embedder:
    files = stored(RETRIEVER.best)
    if model.name != EMBEDDING.best or not files.present:
        return model
    try:
        return Embedder(files, tokenizer_of=model.network)
    except ModelError as error:
        logger.warning("Search does without its retriever. %s", error)
        return model


def _starter() -> Embedder | None:
    files = stored(STARTER)
    with suppress(ModelError):
        return Embedder(files)
    from knowledge.local_models.fetching import fetch  # the hub's client is heavy, and needed once

    try:
        fetch(files, EMBEDDING)
        return Embedder(files)
    except ModelError as error:
        logger.warning("Search uses keywords only. %s", error)
        return None
