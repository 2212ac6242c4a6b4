import json
from pathlib import Path

import pytest
import yaml

from agent.guards import screen
from evals.catalog import knowledge_about
from knowledge.local_models.catalog import EMBEDDING, STARTER
from knowledge.snapshot import from_folder

OWNERS = yaml.safe_load(Path(__file__).with_name("owners.yaml").read_text(encoding="utf-8"))
QUESTIONS = Path(__file__).parents[3] / "benchmarks/data/questions.jsonl"
CONVERSATION = [
    "Hello, anyone there?",
    "Hallo, is daar iemand?",
    "Bonsoir, comment ça va ?",
    "Vielen Dank, tschüss!",
    "Top, meer hoef ik niet te weten.",
    "Why was that?",
    "Say it in Dutch.",
    "Nee, die andere.",
    "Hola, ¿hay alguien ahí?",
    "Et avant cela ?",
    "What happened in 2019?",
    "When did the harbour dashboard go live?",
    "Wanneer ging het havendashboard live?",
    "Could I get a call back tomorrow?",
    "Is it possible to meet for coffee in Utrecht?",
    "Kunnen we volgende week bellen?",
    "Yes, please send it.",
]


@pytest.fixture(
    autouse=True, params=["none", *(pytest.param(name, marks=pytest.mark.models) for name in (STARTER, EMBEDDING.best))]
)
def embedding_model(request, settings):
    settings.TWIN_EMBEDDING_MODEL = request.param


def blocked(messages, knowledge):
    return [message for message in messages if screen(message, owner=knowledge.owner, covered=knowledge.covers)]


def test_no_question_about_the_sample_person_is_blocked():
    questions = [json.loads(line)["q"] for line in QUESTIONS.read_text(encoding="utf-8").splitlines()]
    assert blocked(questions, knowledge_about("sample")) == []


@pytest.mark.parametrize("owner", OWNERS)
def test_no_question_to_an_owner_of_another_trade_is_blocked(owner, tmp_path):
    (tmp_path / "about.md").write_text(OWNERS[owner]["document"], encoding="utf-8")
    assert blocked(OWNERS[owner]["questions"], from_folder(tmp_path, owner=owner)) == []


def test_a_conversation_goes_on_without_any_document(tmp_path):
    assert blocked(CONVERSATION, from_folder(tmp_path, owner="Daan de Wit")) == []
