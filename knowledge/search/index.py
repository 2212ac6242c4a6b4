"""Scores every sentence for a question: by words and by meaning, on its own and as part of its passage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knowledge.excerpts import Excerpt
from knowledge.local_models.embedding import Embedder
from knowledge.search.documents import IndexedDocument
from knowledge.search.keywords import KeywordIndex, Scores
from knowledge.search.question import Question, read_question
from knowledge.search.spelling import Spelling

SENTENCE_SHARE = 0.6  # of the score for meaning; the rest is its passage's
TURNS_REMEMBERED = 4
TIMELINE_MARGIN = 0.2  # how far below the best passage a dated one may score and still be what "that" means


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """Chosen with benchmarks/search_accuracy.py. A score is a cosine plus `keywords` times a mean BM25 score."""

    keywords: float
    near: float  # below this, the documents have nothing on the question
    certain: float  # above this, a name that the documents lack is taken for another spelling
    margin: float  # how far below the best sentence another may score and still be quoted


MULTILINGUAL = Calibration(keywords=0.2, near=0.3, certain=0.7, margin=0.2)
ENGLISH = Calibration(keywords=0.3, near=0.3, certain=0.7, margin=0.25)
KEYWORDS_ONLY = Calibration(keywords=0.5, near=0.1, certain=0.7, margin=0.25)


@dataclass(frozen=True, kw_only=True)
class Match:
    excerpt: Excerpt
    scores: Scores  # one for each of its sentences


@dataclass(frozen=True, kw_only=True)
class Ranking:
    matches: list[Match]  # best first
    near: bool  # the best of them is worth showing as it is


class Index:
    def __init__(self, documents: Sequence[IndexedDocument], *, owner: str, model: Embedder | None) -> None:
        self.calibration = KEYWORDS_ONLY if model is None else MULTILINGUAL if model.multilingual else ENGLISH
        self._owner, self._model = owner, model
        self._excerpts = [excerpt for indexed in documents for excerpt in indexed.document.excerpts]
        self._passages = KeywordIndex([indexed.passages for indexed in documents])
        self._sentences = KeywordIndex([indexed.sentences for indexed in documents])
        self._spelling = Spelling({word for indexed in documents for word in indexed.words})
        self._vectors = [indexed.vectors for indexed in documents if indexed.vectors is not None]

        sizes = [len(excerpt.sentences) for excerpt in self._excerpts]
        self._first_sentences = np.cumsum([0, *sizes])
        self._passage_of_sentence = np.repeat(np.arange(len(sizes)), sizes)
        self._document_of_passage = np.repeat(np.arange(len(documents)), [len(d.start_years) for d in documents])
        self._start_years = np.array([year for indexed in documents for year in indexed.start_years])
        rows_by_kind = [len(postings.lengths) for d in documents for postings in (d.passages, d.sentences)]
        self._is_passage_vector = np.repeat(np.array([True, False] * len(documents), dtype=bool), rows_by_kind)

    def read(self, message: str) -> Question:
        return read_question(message, owner=self._owner, vocabulary=self._passages, spelling=self._spelling)

    def rank(self, message: str, *, earlier: Sequence[str], limit: int) -> Ranking:
        if not self._excerpts:
            return Ranking(matches=[], near=False)
        scores, near = self._in_conversation([*earlier[-TURNS_REMEMBERED:], message])
        best = self._by_passage(scores)
        rows = np.argsort(-best, kind="stable")[:limit]
        matches = [Match(excerpt=self._excerpts[row], scores=scores[self._span(row)]) for row in rows if best[row] > 0]
        return Ranking(matches=matches, near=near)

    def _in_conversation(self, messages: Sequence[str]) -> tuple[Scores, bool]:
        """The scores for the last message, with those of the messages that it leans on, and whether any is near."""
        question = self.read(messages[-1])
        scores = self._scores(question)
        floor = self.calibration.certain if question.names_a_stranger else self.calibration.near
        near = bool(scores.max() >= floor)
        if question.leaning and len(messages) > 1:
            before, near_before = self._in_conversation(messages[:-1])
            if near_before or not question.terms:
                scores = scores + question.leaning * self._by_passage(before)[self._passage_of_sentence]
                near = near or (near_before and question.leaning > 0.5 and not question.names_a_stranger)
        if question.step and (entry := self._next_in_time(self._by_passage(scores), question.step)) is not None:
            scores[self._span(entry)] = scores.max() + self.calibration.margin
        return scores, near

    def _scores(self, question: Question) -> Scores:
        scores = np.zeros(len(self._passage_of_sentence), dtype=np.float32)
        if not question.terms:
            return scores
        for term in question.terms:
            scores += self._sentences.scores(term) + self._passages.scores(term)[self._passage_of_sentence]
        scores *= self.calibration.keywords / len(question.terms)
        if self._model:
            asked = self._model.embed([question.wording])[0]
            cosines = np.concatenate([vectors @ asked for vectors in self._vectors])
            scores += SENTENCE_SHARE * cosines[~self._is_passage_vector]
            scores += (1 - SENTENCE_SHARE) * cosines[self._is_passage_vector][self._passage_of_sentence]
        return scores

    def _next_in_time(self, passage_scores: Scores, step: int) -> int | None:
        """The entry of a timeline that comes just before or after the one that the scores point at."""
        dated = self._start_years > 0
        anchor = np.where(dated, passage_scores, 0).argmax()
        if not dated[anchor] or passage_scores[anchor] <= max(passage_scores.max() - TIMELINE_MARGIN, 0):
            return None
        years_away = (self._start_years - self._start_years[anchor]) * step
        entries = np.flatnonzero(
            dated & (years_away > 0) & (self._document_of_passage == self._document_of_passage[anchor])
        )
        return int(entries[years_away[entries].argmin()]) if len(entries) else None

    def _by_passage(self, scores: Scores) -> Scores:
        return np.maximum.reduceat(scores, self._first_sentences[:-1])

    def _span(self, passage: int) -> slice:
        return slice(self._first_sentences[passage], self._first_sentences[passage + 1])
