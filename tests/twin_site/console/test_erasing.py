"""What the owner deletes of a visitor is gone from every table, and the page says what is not."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.urls import reverse

from agent.models import Conversation, Question
from agent.questions.grouping import group_questions
from approvals.services import queue_request
from evals.erasure import FORMER_WARNING
from evals.models import Case, Result
from knowledge.models import Publication
from knowledge.publishing.changes import Change, carry_out, warnings_for
from tests.support.console import text_of
from tests.support.installation import FACT, QUESTION
from twin_site.upkeep import forget

NAME = "Quirijn"


def tables_holding(word):
    return {model._meta.label for model in apps.get_models() if word in str(list(model._base_manager.values()))}


def page(row, kind):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{kind}", args=[row.pk])


def delete_pages(as_owner, row):
    chosen = {"action": "delete_selected", "_selected_action": row.pk}
    changelist = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_changelist")
    return [text_of(as_owner.get(page(row, "delete"))), text_of(as_owner.post(changelist, chosen))]


@pytest.fixture
def copies(as_owner, harbour, ask):
    """A conversation, a message and a case that was saved, run and warned of, all with one visitor's name."""
    reply = ask(f"{NAME} (q@example.com): {FACT}")
    message = queue_request(name=NAME, email="q@example.com", message="Coffee?", conversation=reply["conversation"])
    as_owner.post(reverse("admin:evals_case_from_turn", args=[reply["turn"]]))
    case = Case.objects.get()
    as_owner.post(page(case, "change"), {"question": case.question, "reply": "answer", "contains": "48"})
    call_command("eval", "own")
    [(change, warnings)] = warnings_for([Change(document=harbour, version=None)]).items()
    carry_out(change=change, warnings=warnings, by=None)
    assert {"evals.Result", "knowledge.Publication"} <= tables_holding(NAME)
    return [Conversation.objects.get(), message, case]


def test_nothing_of_the_visitor_is_left(as_owner, copies):
    assert "knowledge.Publication" not in tables_holding("q@example.com")  # editors read that
    for row in copies:
        as_owner.post(page(row, "delete"), {"post": "yes"})
    assert tables_holding(NAME) == set()
    assert Result.objects.get().verdict == "passed"
    assert [FORMER_WARNING] in Publication.objects.values_list("warnings", flat=True)


def test_upkeep_leaves_the_copies_of_a_living_case(copies):
    before = tables_holding(NAME)
    forget()
    assert tables_holding(NAME) == before


def test_each_delete_page_links_to_the_copies_that_stay(as_owner, copies):
    conversation, message, case = copies
    for row, staying in [(conversation, [message, case]), (message, [conversation, case]), (case, [conversation])]:
        for text in delete_pages(as_owner, row):
            stays = text.partition("This stays")[2]
            assert [each for each in copies if page(each, "change") in stays] == staying
            assert "backups" in stays


def test_a_case_of_a_question_is_a_copy_only_of_the_conversation_that_worded_it(as_owner, harbour, ask):
    first, second = ask("Does she know Haskell?"), ask("does she know haskell")
    group_questions()
    Question.objects.update(document=harbour)
    as_owner.post(reverse("admin:evals_case_from_question", args=[Question.objects.get().pk]))
    pages = [delete_pages(as_owner, Conversation(pk=reply["conversation"]))[0] for reply in (first, second)]
    assert ["A test case" in text for text in pages] == [True, False]


def test_what_an_earlier_release_logged_is_cleared(owner_account, harbour):
    case = Case.objects.create(question=QUESTION)
    for row in (case, harbour):
        LogEntry.objects.log_actions(owner_account.pk, [row], CHANGE)
    LogEntry.objects.update(object_repr=NAME)
    import_module("twin_site.migrations.0002_no_visitors_in_the_log").name_by_number(apps, None)
    assert set(LogEntry.objects.values_list("object_repr", flat=True)) == {str(case), NAME}
