import pytest
from django.urls import reverse

from agent.models import Asking, Conversation, Feedback, Incident, Turn
from ledger.models import Call, Meter
from tests.support.console import text_of
from tests.support.installation import FACT, QUESTION
from tests.support.provider import calls, says


def test_a_trace_shows_a_withheld_sentence_with_its_evidence_and_reason(add_traffic, as_owner):
    turn = Turn.objects.get(pk=add_traffic()["turn"])
    shown, withheld = text_of(as_owner.get(reverse("admin:agent_turn_change", args=[turn.pk]))).split("Withheld from")
    assert "84 pilots" not in shown
    assert "A private remark" in shown
    assert withheld.count("Harbour dashboard") == 1
    assert all(part in withheld for part in ["84 pilots", FACT, turn.withheld[0]["reason"], "Call 1"])


def test_a_trace_shows_tools_and_keeps_text_as_text(harbour, provider, ask, as_owner):
    provider.will(calls("no_such_tool", items="<i>cranes</i>"), says(FACT))
    reply = ask(f"{QUESTION} <u>Thanks</u>")
    response = as_owner.get(reverse("admin:agent_turn_change", args=[reply["turn"]]))
    assert "<i>cranes" not in response.text
    assert "<u>Thanks" not in response.text
    assert "<u>Thanks" in text_of(response)
    assert "Tool 1" in response.text


@pytest.mark.parametrize(
    ("model", "words"),
    [("feedback", "remark"), ("incident", "instructions"), ("turn", "2000"), ("conversation", "private")],
)
def test_records_are_searchable(add_traffic, as_owner, model, words):
    add_traffic()
    page = reverse(f"admin:agent_{model}_changelist")
    assert [as_owner.get(page, {"q": q}).context["cl"].result_count for q in [words, "zebra"]] == [1, 0]


@pytest.mark.parametrize("model", [Turn, Feedback, Incident, Call, Meter])
def test_not_even_the_owner_can_change_a_record(add_traffic, as_owner, model):
    add_traffic()
    name, pk = f"admin:{model._meta.app_label}_{model._meta.model_name}", model.objects.first().pk
    pages = [reverse(f"{name}_add"), reverse(f"{name}_change", args=[pk]), reverse(f"{name}_delete", args=[pk])]
    assert [as_owner.post(page, {"post": "yes"}).status_code for page in pages] == [403, 403, 403]


def test_the_owner_erases_a_conversation_and_the_ledger_stays(add_traffic, as_owner):
    page = reverse("admin:agent_conversation_delete", args=[add_traffic()["conversation"]])
    assert "Are you sure" in text_of(as_owner.get(page))
    as_owner.post(page, {"post": "yes"})
    assert not any(model.objects.exists() for model in [Conversation, Turn, Feedback, Incident, Asking])
    assert Call.objects.count() == 2
