"""The closer look before quoting: with stand-ins for the models, and where marked with the real ones."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from knowledge import sample
from knowledge.local_models.catalog import CHECKER, EMBEDDING
from knowledge.local_models.entailment import Judgement
from knowledge.search import reading
from knowledge.search.index import Index, Match
from knowledge.search.reading import read_closely
from knowledge.search.rewording import as_statement
from knowledge.snapshot import from_folder
from knowledge.text.excerpts import source_document

ROWING, BAND, LOGOS = "I row twice a week.", "I play in a wind band.", "I don't do logos."


def asked(text):
    return Index([], owner="Noor Verhagen", model=None).read(text)


def matches(*texts, nearness=0.02, language="en"):
    passages = [(number, "", text) for number, text in enumerate(texts)]
    excerpts = source_document(id="about", title="About", url="", date="", passages=passages).excerpts
    scores = np.full(1, 0.7, np.float32)
    return [
        Match(excerpt=each, scores=scores, nearness=nearness, is_post=False, language=language) for each in excerpts
    ]


@pytest.fixture
def models(monkeypatch):
    """The reranker prefers the band, and the checker says whatever `judgement` is set to."""
    stand_in = SimpleNamespace(judgement=Judgement(entailment=0.9, contradiction=0))
    stand_in.scores = lambda question, texts: {text: float("band" in text) for text in texts}
    stand_in.judge = lambda premise, hypothesis: stand_in.judgement
    monkeypatch.setattr(reading, "reranker", lambda: stand_in)
    monkeypatch.setattr(reading, "english_entailer", lambda: stand_in)
    return stand_in


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("Does Noor Verhagen like her job?", "I like my job."),
        ("Has he ever led a team?", "I have led a team."),
        ("are you open to remote work", "I am open to remote work."),
        ("Can I reach her on Saturdays?", "you can reach me on Saturdays."),
        ("Any experience with Node.js?", "I have experience with Node.js."),
        ("What is Noor’s rate?", "I say what is my rate."),
        ("We are hiring. Does she know Go?", None),
    ],
)
def test_a_question_becomes_the_owners_statement(question, statement):
    assert as_statement(asked(question).self_addressed) == statement


def test_the_reranker_orders_the_passages(models):
    found = read_closely(matches(ROWING, BAND), asked("Is she musical?"))
    assert [match.excerpt.text for match in found] == [BAND, ROWING]


def test_a_post_needs_a_clear_lead_to_come_before_a_page(models):
    models.scores = lambda question, texts: {text: 0.3 * ("band" in text) for text in texts}
    rowing, band = matches(ROWING, BAND)
    found = read_closely([rowing, replace(band, is_post=True)], asked("Is she musical?"))
    assert [match.excerpt.text for match in found] == [ROWING, BAND]


@pytest.mark.parametrize(
    ("question", "text", "nearness", "entailment", "contradiction", "is_near"),
    [
        ("Is she musical?", BAND, -0.03, 0.9, 0, True),
        ("Does she sing?", BAND, -0.03, 0, 0, False),
        ("Does she sing?", BAND, -0.03, 0, 1, False),
        ("Does she make logos?", LOGOS, -0.03, 0, 1, True),
        ("What does she play?", BAND, 0.01, 0, 0, True),
        ("Does she play in Metallica?", BAND, -0.03, 0.9, 0, False),
    ],
)
def test_the_checker_can_only_save_a_passage(models, question, text, nearness, entailment, contradiction, is_near):
    models.judgement = Judgement(entailment=entailment, contradiction=contradiction)
    [found] = read_closely(matches(text, nearness=nearness), asked(question))
    assert (found.nearness >= 0) is is_near


def test_what_is_ruled_out_does_not_come_back(models):
    rowing, band = matches(ROWING, BAND)
    found = read_closely([rowing, replace(band, nearness=-1)], asked("Is she musical?"))
    assert [match.excerpt.text for match in found] == [ROWING]


@pytest.mark.parametrize(
    ("question", "language"),
    [("Speelt ze een instrument?", "en"), ("Is she musical?", "nl"), ("Who is she?", "en"), ("Music? " * 50, "en")],
)
def test_the_models_are_not_asked_what_they_cannot_read(models, question, language):
    assert read_closely(matches(ROWING, BAND, language=language), asked(question)) is None


def test_a_crowd_does_not_wait_and_a_failure_frees_its_place(models, monkeypatch):
    monkeypatch.setattr(reading, "READERS", threading.BoundedSemaphore(1))
    found, question = matches(ROWING, BAND), asked("Is she musical?")
    with reading.READERS:
        assert read_closely(found, question) is None
    working, models.scores = models.scores, lambda question, texts: {}
    with pytest.raises(KeyError):
        read_closely(found, question)
    models.scores = working
    assert read_closely(found, question)


def test_either_model_may_be_missing(models, monkeypatch):
    found, question = matches(BAND), asked("Is she musical?")
    monkeypatch.setattr(reading, "english_entailer", lambda: None)
    assert read_closely(found, question)[0].nearness == found[0].nearness
    monkeypatch.setattr(reading, "reranker", lambda: None)
    assert read_closely(found, question) is None


@pytest.mark.models
def test_the_real_models_find_an_answer_that_is_not_alike_enough(settings):
    settings.TWIN_EMBEDDING_MODEL, settings.TWIN_CHECKER_MODEL = EMBEDDING.best, CHECKER.best
    knowledge = from_folder(sample.DOCUMENTS, owner=sample.NAME)
    assert "direct and given in private" in knowledge.quotes("how should I give her criticism")[0].text
    assert knowledge.quotes("Does she know React?") == []
