"""The model that reads a question together with a passage, to tell how well the one answers the other."""

import logging
import threading
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from knowledge.local_models.catalog import RERANKER, ModelError, ModelFiles, search_companion
from knowledge.local_models.embedding import Embedder, embedder
from knowledge.local_models.runtime import Network, side_by_side

logger = logging.getLogger(__name__)

TOKENS_READ = 192
QUESTION_CHARACTERS = 300  # leaves most of those tokens to the passage

_loading = threading.Lock()


class Reranker:
    def __init__(self, files: ModelFiles, *, tokenizer_of: Network | None = None) -> None:
        self._network = Network(files, one_core=True, tokenizer_of=tokenizer_of)
        self.name = files.name

    def scores(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """A logit for each passage. Higher is better."""

        def score(passage: str) -> float:
            return self._network.run(question[:QUESTION_CHARACTERS], passage, cut_at=TOKENS_READ)[0]

        return np.array(side_by_side(score, passages), dtype=np.float32)


def reranker() -> Reranker | None:
    """This process's model. None unless it is here and search runs on the default model."""
    model = embedder()
    with _loading:
        return _load(model) if model else None


@cache
def _load(model: Embedder) -> Reranker | None:
    if (files := search_companion(model.name, RERANKER)) is None:
        return None
    try:
        return Reranker(files, tokenizer_of=model.network)
    except ModelError as error:
        logger.warning("Search does without its reranker. %s", error)
        return None
