"""Keyword search over passages."""

import re
from collections.abc import Sequence

import bm25s
import Stemmer
from bm25s.stopwords import STOPWORDS_DUTCH, STOPWORDS_EN_PLUS

from knowledge.excerpts import Excerpt

STOP_WORDS = frozenset(STOPWORDS_EN_PLUS + STOPWORDS_DUTCH)


def terms(text: str) -> list[str]:
    return Stemmer.Stemmer("english").stemWords([w for w in re.findall(r"\w+", text.lower()) if w not in STOP_WORDS])


class Index:
    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self._excerpts = excerpts
        corpus = [terms(f"{excerpt.title} {excerpt.section} {excerpt.text}") for excerpt in excerpts]
        self._vocabulary = {term for row in corpus for term in row}
        self._bm25 = bm25s.BM25()
        if self._vocabulary:
            self._bm25.index(corpus, show_progress=False)

    def search(self, query: str) -> list[Excerpt]:
        known = [term for term in terms(query) if term in self._vocabulary]
        if not known:
            return []
        scores = self._bm25.get_scores(known)
        return [self._excerpts[row] for row in (-scores).argsort() if scores[row] > 0]

    def covers(self, message: str) -> bool:
        words = terms(message)
        return 2 * sum(word in self._vocabulary for word in words) > len(words)
