from django.utils import timezone

from evals.catalog import own_suite
from evals.erasure import REMOVED
from evals.models import Case, Result, Run
from evals.runner import execute
from knowledge.publishing.changes import Change, warnings_for
from knowledge.services import save_document
from ledger.models import Call
from tests.support.installation import HARBOUR, QUESTION


def edit(markdown, source="harbour.md", title="Harbour dashboard"):
    saved = save_document(source=source, title=title, markdown=markdown)
    return Change(document=saved.document, version=saved.version)


def warnings(*changes):
    return list(warnings_for(changes).values())


def test_an_edit_that_breaks_a_case_is_warned_of_at_no_cost(case, provider):
    ((warning,),) = warnings(edit(HARBOUR.replace("48", "52")))
    assert QUESTION in warning and "“48 pilots”" in warning
    assert provider.requests == [] and not Call.objects.exists() and not Run.objects.exists()


def test_a_harmless_edit_and_a_case_that_already_fails_give_no_warning(case):
    Case.objects.create(question=QUESTION, contains="a lighthouse")
    assert warnings(edit(f"{HARBOUR}\nThe office has a view of the locks.")) == [[]]


def test_unpublishing_is_checked_too(case, harbour):
    ((warning,),) = warnings(Change(document=harbour, version=None))
    assert "would newly fail" in warning


def test_a_new_document_can_break_a_refusal(harbour):
    Case.objects.create(question="What did she do at Google?", reply="refusal")
    ((warning,),) = warnings(edit("I once interviewed at Google.", source="diary.md", title="Diary"))
    assert "Expected: A refusal" in warning


def test_a_case_that_only_the_model_passes_is_guarded_by_its_facts(harbour):
    Case.objects.create(question="Hoeveel loodsen?", contains="48", document=harbour, needs_model=True)
    assert warnings(edit(f"{HARBOUR}\nMore.")) == [[]]
    assert "no longer say that" in warnings(edit(HARBOUR.replace("48", "52")))[0][0]
    assert "not published" in warnings(Change(document=harbour, version=None))[0][0]


def test_of_several_changes_the_one_that_breaks_the_case_is_blamed(case):
    innocent, guilty = warnings(edit("I keep bees.", source="bees.md", title="Bees"), edit("# Closed\n\nIt is gone."))
    assert (len(innocent), len(guilty)) == (0, 1)


def test_changes_are_judged_together(harbour):
    Case.objects.create(question=QUESTION, contains="48 pilots")
    assert warnings(Change(document=harbour, version=None), edit(HARBOUR, source="moved.md")) == [[], []]


def test_deleting_a_document_removes_its_quotes_and_fails_its_cases(case, harbour, twin_eval):
    Case.objects.create(question=QUESTION, reply="refusal")
    twin_eval("own")
    assert "48 pilots" in str(Result.objects.values())
    harbour.delete()
    assert list(Result.objects.values_list("verdict", "reply", "problems")) == [
        ("passed", REMOVED, []),
        ("failed", REMOVED, []),
    ]
    assert "That document is not published" in twin_eval("own").output


def test_a_document_deleted_during_a_run_is_not_quoted_either(case, harbour):
    Case.objects.create(question=QUESTION)
    run = Run.objects.create(deadline=timezone.now())
    execute(run=run, suites=[own_suite()], on_result=lambda result: harbour.pk and harbour.delete())
    assert list(Result.objects.values_list("reply", flat=True)) == [REMOVED, REMOVED]
