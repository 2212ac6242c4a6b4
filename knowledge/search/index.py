"""Scores every sentence for a question: by words and by meaning, on its own and as part of its passage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knowledge.local_models.embedding import Embedder
from knowledge.search.calibration import calibration_for
from knowledge.search.documents import IndexedDocument
from knowledge.search.keywords import KeywordIndex, Scores
from knowledge.search.query import Query, read_query
from knowledge.search.spelling import Spelling
from knowledge.search.subjects import subject_words
from knowledge.search.words import keywords
from knowledge.text.excerpts import Excerpt

# A sentence's score is partly its own and partly its passage's, and leans a little towards the best in its document.
OWN_SHARE_OF_KEYWORDS = 0.35
DOCUMENT_SHARE = 0.2
LEAST_SCORE = 0.001
TURNS_REMEMBERED = 4
PASSAGES_JUDGED = 3  # if none of the best few is near, none is


@dataclass(frozen=True, kw_only=True)
class Match:
    excerpt: Excerpt
    scores: Scores  # one for each of its sentences


@dataclass(frozen=True, kw_only=True)
class Ranking:
    matches: list[Match]  # best first
    near: bool  # the best of them are worth showing as they are


class Index:
    def __init__(self, documents: Sequence[IndexedDocument], *, owner: str, model: Embedder | None) -> None:
        self.calibration = calibration_for(model)
        self._owner, self._model = owner, model
        self._excerpts = [excerpt for indexed in documents for excerpt in indexed.document.excerpts]
        self._passages = KeywordIndex([indexed.passages for indexed in documents])
        self._sentences = KeywordIndex([indexed.sentences for indexed in documents])
        self._spelling = Spelling({word for indexed in documents for word in indexed.words})
        self._standing = np.concatenate([np.zeros(0, np.float32), *(indexed.standing for indexed in documents)])
        self._vectors = [
            (indexed.vectors, len(indexed.passages.lengths) + len(indexed.sentences.lengths)) for indexed in documents
        ]

        sizes = [len(excerpt.sentences) for excerpt in self._excerpts]
        self._first_sentences = np.cumsum([0, *sizes])
        self._passage_of_sentence = np.repeat(np.arange(len(sizes)), sizes)
        self._document_of_passage = np.repeat(np.arange(len(documents)), [len(d.passages.lengths) for d in documents])
        self._languages = np.repeat([d.language for d in documents], [len(d.passages.lengths) for d in documents])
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
        found = (row for row in self._best_passages(scores, limit) if scores[self._span(row)].max() > 0)
        matches = [Match(excerpt=self._excerpts[row], scores=scores[self._span(row)]) for row in found]
        return Ranking(matches=matches, near=near)

    def _in_conversation(self, messages: Sequence[str]) -> tuple[Scores, bool]:
        """The scores for the last message, with those of the messages that it leans on, and whether any is near."""
        question = self.read(messages[-1])
        scores, near = self._alone(question)
        if question.leaning and len(messages) > 1:
            before, near_before = self._in_conversation(messages[:-1])
            if near_before or not question.terms:
                topic = self._by_passage(before)  # "that" may be the passage, or all that its document is about
                scores += question.leaning * ((topic + self._best_in_document(topic)) / 2)[self._passage_of_sentence]
                near = near or (near_before and question.follows_up and not question.doubtful)
        return scores, near

    def _alone(self, question: Query) -> tuple[Scores, bool]:
        if not question.terms:
            return np.zeros(len(self._passage_of_sentence), dtype=np.float32), False
        in_passages = np.array([self._passages.scores(term) for term in question.terms])
        in_sentences = np.mean([self._sentences.scores(term) for term in question.terms], axis=0)
        words = self._blend(in_sentences, in_passages.mean(axis=0), OWN_SHARE_OF_KEYWORDS)
        # A word that is found in another language counts double, as few can be.
        covered = ((in_passages > 0).mean(axis=0) * (1 + (self._languages != question.language)))[
            self._passage_of_sentence
        ]
        tuned = self.calibration
        evidence = self._likeness(question.wording) + tuned.keywords * words + tuned.presence * covered

        # What follows only changes the order. It makes no passage an answer.
        scores = evidence + tuned.unit * self._standing
        if question.hint and tuned.hint:
            scores += tuned.hint * question.hint_share * (self._likeness(question.hint) - tuned.unrelated)
        scores += DOCUMENT_SHARE * (
            self._best_in_document(self._by_passage(scores))[self._passage_of_sentence] - scores
        )
        scores = np.where(evidence > 0, np.maximum(scores, LEAST_SCORE), 0)
        best = self._by_passage(evidence)[self._best_passages(scores, PASSAGES_JUDGED)].max()
        return scores, bool(best >= tuned.floor(question, passages=len(self._excerpts)))

    def _likeness(self, text: str) -> Scores | float:
        if self._model is None:
            return 0
        asked, unembedded = self._model.embed([text])[0], self.calibration.unrelated
        cosines = np.concatenate([np.full(n, unembedded) if v is None else v @ asked for v, n in self._vectors])
        is_passage = self._is_passage_vector
        return self._blend(cosines[~is_passage], cosines[is_passage], self.calibration.own_meaning)

    def _blend(self, sentences: Scores, passages: Scores, own_share: float) -> Scores:
        return own_share * sentences + (1 - own_share) * passages[self._passage_of_sentence]

    def _best_passages(self, scores: Scores, limit: int) -> NDArray[np.intp]:
        return np.argsort(-self._by_passage(scores), kind="stable")[:limit]

    def _best_in_document(self, passage_scores: Scores) -> Scores:
        """For each passage, the highest score in its document."""
        documents = np.zeros(self._document_of_passage[-1] + 1, dtype=np.float32)
        np.maximum.at(documents, self._document_of_passage, passage_scores)
        return documents[self._document_of_passage]

    def _by_passage(self, scores: Scores) -> Scores:
        return np.maximum.reduceat(scores, self._first_sentences[:-1])

    def _span(self, passage: int) -> slice:
        return slice(self._first_sentences[passage], self._first_sentences[passage + 1])
