"""Orders the best few passages again with the model that compares messages, which errs elsewhere than the retriever.

It serves where knowledge.search.reading does not, as in other languages than English.
It embeds a passage when that first comes up, so an import takes no longer.
"""

from collections.abc import Sequence

from knowledge.local_models.catalog import RETRIEVER
from knowledge.local_models.embedding import Embedder, embedder
from knowledge.search.documents import Vectors, with_headings
from knowledge.search.index import Match

REORDERED = 4  # passages. Each new one costs some 40 ms.
WEIGHT = 0.12  # of its cosine, beside the retriever's


class SecondOpinion:
    def __init__(self, model: Embedder) -> None:
        self._model = model
        self._vectors: dict[int, Vectors] = {}  # by passage

    def reorder(self, matches: Sequence[Match], wording: str) -> list[Match]:
        if len(matches) < 2:
            return list(matches)
        best, rest = matches[:REORDERED], matches[REORDERED:]
        new = [match.excerpt for match in best if match.excerpt.id not in self._vectors]
        asked, *vectors = self._model.embed([wording, *map(with_headings, new)])
        self._vectors.update(zip((excerpt.id for excerpt in new), vectors, strict=True))
        scores = {
            match.excerpt.id: match.scores.max() + WEIGHT * (self._vectors[match.excerpt.id] @ asked) for match in best
        }
        return [*sorted(best, key=lambda match: -scores[match.excerpt.id]), *rest]


def second_opinion_beside(model: Embedder | None) -> SecondOpinion | None:
    """Any other search model is the only one that is loaded."""
    other = embedder() if model and model.name == RETRIEVER.best else None
    return SecondOpinion(other) if other and other is not model else None
