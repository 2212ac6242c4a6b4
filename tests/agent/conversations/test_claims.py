"""A conversation is busy for as long as its turn lives, and no longer."""

import threading
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from agent.conversations import claims
from agent.conversations.turns import open_turn, take_turn
from agent.models import Conversation, Visit
from tests.support.installation import FACT, QUESTION, Installation
from tests.support.provider import Pause, Scripted, ScriptedProvider, Text, says


@pytest.fixture
def elsewhere(harbour):
    """A conversation that another worker has claimed."""
    return Conversation.objects.create(busy_until=timezone.now() + timedelta(seconds=0.5))


def test_a_claim_that_nobody_renews_is_waited_out(elsewhere):
    *_, turn = take_turn(open_turn(message=QUESTION, visitor="v", conversation_id=elsewhere.pk))

    assert (elsewhere.turns.get(), Visit.objects.count()) == (turn, 1)


def test_a_claim_that_is_renewed_is_refused(elsewhere, monkeypatch):
    later = timezone.now() + timedelta(seconds=claims.CLAIM_SECONDS)
    Conversation.objects.update(busy_until=later - timedelta(seconds=1))
    monkeypatch.setattr(time, "sleep", lambda seconds: Conversation.objects.update(busy_until=later))

    with pytest.raises(claims.ConversationBusy):
        open_turn(message=QUESTION, visitor="v", conversation_id=elsewhere.pk)


def test_only_a_turn_that_lasts_is_renewed(harbour, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(claims, "_held", {})
    monkeypatch.setattr(claims, "RENEW_SECONDS", 100)
    opened = open_turn(message=QUESTION, visitor="v")
    with django_assert_num_queries(0):
        claims.renew_claims()

    monkeypatch.setattr(claims, "RENEW_SECONDS", 0)
    claims.renew_claims()
    assert Conversation.objects.get().busy_until > opened.conversation.busy_until

    list(take_turn(opened))
    with django_assert_num_queries(0):
        claims.renew_claims()


@pytest.mark.processes
def test_another_node_refuses_while_the_turn_lives_and_goes_on_once_it_is_killed(tmp_path):
    gate = threading.Event()
    with ScriptedProvider() as model:
        settings = {"ANTHROPIC_API_KEY": "scripted", "ANTHROPIC_BASE_URL": model.url, "TWIN_TURN_SECONDS": "300"}
        first, second = Installation(tmp_path, **settings).set_up(), Installation(tmp_path, **settings)
        model.will(Scripted([Text(f"{FACT} ", [FACT]), Text("The tide"), Pause(gate, pings=True)]), says(FACT))
        with first.serving(), second.serving():
            events = first.stream(QUESTION)
            conversation = next(events)[1]["conversation"]
            assert next(events)[0] == "sentence"
            time.sleep(claims.CLAIM_SECONDS + 1)
            again = {"message": "Who uses the dashboard?", "conversation": conversation}
            assert second.http.post("/api/chat", json=again).status_code == 409
            assert second.http.get(f"/api/conversations/{conversation}").json() == {"turns": [], "answering": True}

            for worker in first.children("spawn_main"):
                worker.kill()

            assert second.ask(**again)["text"] == FACT
            gate.set()
