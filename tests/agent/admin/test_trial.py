import pytest
from django.urls import reverse

from agent.models import Asking, Conversation, Turn
from agent.tools import CONTACT_TOOL
from approvals.models import ContactRequest
from knowledge.services import save_document
from ledger.models import Call
from tests.support.console import text_of
from tests.support.installation import FACT, HARBOUR, QUESTION
from tests.support.provider import calls, says, writes


def trial(client, question, **fields):
    return text_of(client.post(reverse("admin:try_question"), {"question": question} | fields))


@pytest.mark.parametrize("source", ["harbour.md", "new.md"])
def test_drafts_are_tried_and_marked_but_stay_from_visitors(as_editor, ask, source):
    save_document(source=source, title="Harbour dashboard", markdown=HARBOUR.replace("48", "52"))
    with_drafts, without = trial(as_editor, QUESTION, drafts="on"), trial(as_editor, QUESTION)
    assert "52 pilots" in with_drafts
    assert ">Draft<" in with_drafts
    assert "52 pilots" not in without + str(ask(QUESTION))
    assert ">Draft<" not in without


def test_withheld_sentences_show_and_only_the_owner_sees_the_cost(as_editor, as_owner, provider):
    provider.will(*[says(FACT.replace("48", "84"), citing=FACT)] * 2)
    for_editor, for_owner = trial(as_editor, QUESTION), trial(as_owner, QUESTION)
    assert "84 pilots" in for_editor.split("Withheld from")[1]
    assert ("$" in for_editor, "$" in for_owner) == (False, True)
    assert [call.purpose for call in Call.objects.all()] == ["owner", "owner"]


def test_nothing_is_stored_or_queued(as_editor, provider):
    details = {"name": "Sam", "email": "sam@example.com", "message": "Please call me."}
    provider.will(calls(CONTACT_TOOL, **details), writes("[queued]"), writes("[unknown]"))
    assert "Message left" in trial(as_editor, "I am Sam, sam@example.com. Tell Noor: Please call me.")
    trial(as_editor, "Does Noor know Rust?")
    assert not any(model.objects.exists() for model in [Conversation, Turn, Asking, ContactRequest])


def test_a_get_or_a_faulty_question_buys_nothing(as_editor, provider):
    assert as_editor.get(reverse("admin:try_question"), {"question": QUESTION}).status_code == 200
    assert all("errorlist" in trial(as_editor, question) for question in ["", "x" * 8001, "a\0"])
    assert not Call.objects.exists()
