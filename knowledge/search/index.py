"""Scores every sentence for a question: by words and by meaning, on its own and as part of its passage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knowledge.local_models.embedding import Embedder
from knowledge.search.documents import IndexedDocument
from knowledge.search.keywords import KeywordIndex, Scores
from knowledge.search.query import Query, read_query
from knowledge.search.spelling import Spelling
from knowledge.search.subjects import subject_words
from knowledge.search.timeline import Timelines
from knowledge.search.words import keywords
from knowledge.text.excerpts import Excerpt

# A sentence's score is partly its own and partly its passage's, and leans a little towards the best in its document.
OWN_SHARE_OF_MEANING = 0.6
OWN_SHARE_OF_KEYWORDS = 0.25
DOCUMENT_SHARE = 0.15
TURNS_REMEMBERED = 4
DATED_LEAD = 0.3  # how far the entry that a question asks for by time is put ahead of the rest


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """Chosen with benchmarks/search_accuracy.py. A score is a cosine plus `keywords` times a mean BM25 score."""

    keywords: float
    near: float  # below this, the documents have nothing on the question
    near_if_personal: float  # the same for a question that says "she" or "you", and so is hardly about the weather
    near_if_stranger: float  # the same for one with a name that the documents lack, or have in another language
    margin: float  # how far below the best sentence another may score and still be quoted

    def floor(self, question: Query) -> float:
        if question.names_a_stranger:
            return self.near_if_stranger
        return self.near_if_personal if question.about_owner else self.near


MULTILINGUAL = Calibration(keywords=0.33, near=0.32, near_if_personal=0.13, near_if_stranger=0.56, margin=0.32)
ENGLISH = Calibration(keywords=0.5, near=0.3, near_if_personal=0.15, near_if_stranger=0.65, margin=0.3)
KEYWORDS_ONLY = Calibration(keywords=1.0, near=0.25, near_if_personal=0.1, near_if_stranger=0.7, margin=0.3)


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
        self._timelines = Timelines(self._excerpts)
        self._vectors = [
            (indexed.vectors, len(indexed.passages.lengths) + len(indexed.sentences.lengths)) for indexed in documents
        ]

        sizes = [len(excerpt.sentences) for excerpt in self._excerpts]
        self._first_sentences = np.cumsum([0, *sizes])
        self._passage_of_sentence = np.repeat(np.arange(len(sizes)), sizes)
        self._document_of_passage = np.repeat(np.arange(len(documents)), [len(d.passages.lengths) for d in documents])
        rows_by_kind = [len(postings.lengths) for d in documents for postings in (d.passages, d.sentences)]
        self._is_passage_vector = np.repeat(np.array([True, False] * len(documents), dtype=bool), rows_by_kind)

    def covers(self, message: str) -> float:
        distinctive = {word for word in keywords(message) if word not in subject_words() and not word.isdigit()}
        return sum(word in self._passages for word in distinctive) / max(len(distinctive), 1)

    def read(self, message: str) -> Query:
        return read_query(message, owner=self._owner, vocabulary=self._passages, spelling=self._spelling)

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
        near = bool(scores.max() >= self.calibration.floor(question))
        if question.leaning and len(messages) > 1:
            before, near_before = self._in_conversation(messages[:-1])
            if near_before or not question.terms:
                topic = self._by_passage(before)  # "that" may be the passage, or all that its document is about
                scores += question.leaning * ((topic + self._best_in_document(topic)) / 2)[self._passage_of_sentence]
                near = near or (near_before and question.follows_up and not question.names_a_stranger)
        entry = self._timelines.passage_at(question.moment, self._by_passage(scores)) if question.moment else None
        if entry is not None:
            scores[self._span(entry)] += scores.max() + DATED_LEAD - scores[self._span(entry)].max()
        return scores, near

    def _scores(self, question: Query) -> Scores:
        scores = np.zeros(len(self._passage_of_sentence), dtype=np.float32)
        if not question.terms:
            return scores
        weight = self.calibration.keywords / len(question.terms)
        passages = np.zeros(len(self._excerpts), dtype=np.float32)
        for term in question.terms:
            scores += weight * OWN_SHARE_OF_KEYWORDS * self._sentences.scores(term)
            passages += weight * (1 - OWN_SHARE_OF_KEYWORDS) * self._passages.scores(term)
        if self._model:
            asked = self._model.embed([question.wording])[0]
            cosines = np.concatenate([np.full(n, 0.2) if v is None else v @ asked for v, n in self._vectors])
            scores += OWN_SHARE_OF_MEANING * cosines[~self._is_passage_vector]
            passages += (1 - OWN_SHARE_OF_MEANING) * cosines[self._is_passage_vector]
        scores += passages[self._passage_of_sentence]
        best_in_document = self._best_in_document(self._by_passage(scores))[self._passage_of_sentence]
        return np.where(scores > 0, scores + DOCUMENT_SHARE * (best_in_document - scores), 0)

    def _best_in_document(self, passage_scores: Scores) -> Scores:
        """For each passage, the highest score in its document."""
        documents = np.zeros(self._document_of_passage[-1] + 1, dtype=np.float32)
        np.maximum.at(documents, self._document_of_passage, passage_scores)
        return documents[self._document_of_passage]

    def _by_passage(self, scores: Scores) -> Scores:
        return np.maximum.reduceat(scores, self._first_sentences[:-1])

    def _span(self, passage: int) -> slice:
        return slice(self._first_sentences[passage], self._first_sentences[passage + 1])
