"""The model that reads an English question and a passage together, and scores how well they fit."""

import logging
import threading
from collections.abc import Sequence
from functools import cache

from knowledge.local_models.catalog import RERANKER, ModelError, ModelFiles, stored
from knowledge.local_models.entailment import english_entailer
from knowledge.local_models.runtime import Network, side_by_side

logger = logging.getLogger(__name__)

TOKENS_READ = 200

_loading = threading.Lock()


class Reranker:
    def __init__(self, files: ModelFiles, *, tokenizer_of: Network | None = None) -> None:
        self._network = Network(files, one_core=True, tokenizer_of=tokenizer_of)

    def scores(self, question: str, texts: Sequence[str]) -> dict[str, float]:
        """Logits, which compare only within one question."""
        distinct = list(dict.fromkeys(texts))
        outputs = side_by_side(lambda text: self._network.run(question, text, cut_at=TOKENS_READ), distinct)
        return {text: float(output[0]) for text, output in zip(distinct, outputs, strict=True)}


def reranker() -> Reranker | None:
    """Loaded at its first use, which a twin with a key may never make. None if it is not fetched or damaged."""
    with _loading:
        return _load(stored(RERANKER))


@cache
def _load(files: ModelFiles) -> Reranker | None:
    if not files.present:
        return None
    checker = english_entailer()
    try:
        return Reranker(files, tokenizer_of=checker.network if checker else None)
    except ModelError as error:
        logger.warning("Search does without its reranker. %s", error)
        return None
