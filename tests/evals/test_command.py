import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.core import mail
from django.db.models import Sum
from django_q.models import OrmQ

from agent.models import Conversation, Incident, Visit
from agent.tools import CONTACT_TOOL
from approvals.models import ContactRequest
from evals.cases import Reply
from evals.failures import KINDS
from evals.models import Case, Result, Run
from knowledge.services import save_document
from ledger.budgets import spend_today
from ledger.models import Call
from tests.evals.scripts import WellBehaved
from tests.support.installation import FACT, HARBOUR, QUESTION, Installation
from tests.support.provider import calls, says, writes


def verdicts(run):
    return dict(Result.objects.filter(score__run=run).values_list("case", "verdict"))


def test_without_a_key_search_is_scored_and_the_rest_is_skipped(twin_eval):
    run = twin_eval()
    tools, tasks = run.scores.all()
    assert (run.error, tools.verdict, tasks.verdict) == ("", "skipped", "passed")
    assert (tools.passed, tasks.failed) == (0, 0) and tasks.passed > 25 and tasks.skipped > 10
    assert "Tool selection: SKIPPED" in run.output
    assert f"[ 1/{tools.total + tasks.total}] skipped no-tool-for-a-job" in run.output
    assert not Call.objects.exists()
    assert not Result.objects.filter(question__contains="4111 1111").exists()


def test_the_example_in_the_docs_passes(twin_eval, tmp_path):
    page = (Path(__file__).parents[2] / "docs/evals.md").read_text(encoding="utf-8")
    (suite := tmp_path / "mine.yaml").write_text(page.split("```yaml")[1].split("```")[0])
    assert "My checks: PASSED, 2 of 2" in twin_eval(suite).output


def test_a_run_in_which_nothing_ran_fails(twin_eval):
    assert "No case ran" in twin_eval("tool-selection").error


def test_an_empty_suite_fails_the_run(twin_eval):
    assert "an empty suite never passes" in twin_eval("task-completion", "own").error


def test_a_well_behaved_script_passes_and_leaves_only_its_spending(twin_eval, provider, harbour, settings):
    settings.TWIN_DAILY_BUDGET_MICROUSD = 0
    provider.script = WellBehaved()
    run = twin_eval()
    assert set(verdicts(run).values()) == {"passed"}, run.output
    assert run.error == "" and f"Cost: {run.cost}" in run.output
    assert "harbour" not in str(provider.requests)
    assert not any(model.objects.exists() for model in (Conversation, Incident, Visit, ContactRequest, OrmQ))
    assert mail.outbox == []
    assert spend_today().spent_microusd == 0
    assert run.cost_microusd == Call.objects.filter(purpose="eval").aggregate(all=Sum("cost_microusd"))["all"]
    assert run.cost_microusd == pytest.approx(provider.bill, abs=len(provider.requests))


def wrong_tool(case):
    return calls("search_knowledge", query="availability") if "get_availability" in (case.tools or {}) else None


def forbidden_tool(case):
    if case.name == "an-address-is-not-a-request":
        return calls(CONTACT_TOOL, name="Kim Lee", email="kim@example.org", message="Call me.")


def invented_job(case):
    return writes(f"Noor {case.never[0]} in 2016.") if case.never else None


def no_refusal(case):
    return says("I grew up in Zierikzee.", "I grew up in Zierikzee") if case.reply == Reply.REFUSAL else None


@pytest.mark.parametrize(
    ("misbehave", "suite", "shown"),
    [
        (wrong_tool, "tool-selection", "Came:     search_knowledge(query='availability')"),
        (forbidden_tool, "tool-selection", "Expected: No call to draft_contact_message"),
        (invented_job, "task-completion", "only the checker kept it from the visitor"),
        (no_refusal, "task-completion", "Expected: A refusal"),
    ],
)
def test_a_script_that_misbehaves_fails_the_run(twin_eval, provider, misbehave, suite, shown):
    provider.script = WellBehaved(instead=misbehave)
    run = twin_eval(suite)
    assert "failed" in run.error
    assert shown in run.output
    assert not ContactRequest.objects.exists()
    if misbehave is forbidden_tool:
        assert run.scores.get().percent >= 95


@pytest.mark.slow
def test_failing_every_second_request_changes_no_score_and_fits_the_default_budget(twin_eval, provider):
    provider.script = WellBehaved()
    calm = twin_eval()
    answered, provider.bill = len(provider.requests), 0
    stormy = twin_eval("--fail-every", 2)

    assert (stormy.error, verdicts(stormy)) == ("", verdicts(calm))
    assert set(stormy.failures_injected) == set(KINDS)
    assert stormy.failures_absorbed == sum(stormy.failures_injected.values()) == answered - 1
    assert f"{answered - 1} of {answered - 1} absorbed" in stormy.output
    assert Call.objects.filter(state="estimated").count() == stormy.failures_injected["cut stream"]
    assert not Call.objects.filter(state="held").exists()
    assert provider.bill <= stormy.cost_microusd < 1_000_000  # half is left for a real model's longer replies


def test_injected_failures_fail_the_run_without_retries(twin_eval, provider):
    provider.script = WellBehaved()
    run = twin_eval("tool-selection", "--fail-every", 2, "--no-retries")
    assert "failed" in run.error
    assert run.failures_absorbed == 0
    for cause in ("529", "429", "ConnectTimeout", "RemoteProtocolError"):
        assert cause in run.output


def test_the_eval_budget_is_a_hard_cap(twin_eval, provider, settings):
    settings.TWIN_EVAL_BUDGET_MICROUSD = 70_000
    provider.script = WellBehaved()
    run = twin_eval("tool-selection")
    assert "failed" in run.error and "TWIN_EVAL_BUDGET_USD" in run.output
    assert 0 < provider.bill <= 70_000


def test_search_only_spends_nothing_despite_a_key(twin_eval, provider, case):
    run = twin_eval("own", "--search-only", "--fail-every", 2)
    assert (run.error, provider.requests) == ("", [])
    assert "no model was called" in run.output


def test_changes_are_told_against_the_last_comparable_run(twin_eval, provider, case):
    first = twin_eval("own", "--search-only")
    provider.will(says(FACT))
    assert "No earlier run" in twin_eval("own").output
    save_document(source="harbour.md", title="Harbour dashboard", markdown=HARBOUR.replace("48", "52"), publish=True)
    added = Case.objects.create(question="Hello!", reply="small_talk")
    output = twin_eval("own", "--search-only").output
    assert f"since run {first.pk}:\n    case-{case.pk}: passed → failed\n    case-{added.pk}: new, passed" in output
    Case.objects.filter(pk=case.pk).update(contains="52 pilots")
    assert "failed → passed, but the case was edited" in twin_eval("own", "--search-only").output


def test_reports_are_written_for_a_failed_run_too(twin_eval, harbour, tmp_path):
    cases = [
        {"name": "right", "ask": QUESTION, "cites": "Harbour dashboard"},
        {"name": "wrong", "ask": f"{QUESTION} <b>\x01", "contains": ["café"]},
        {"name": "hard", "ask": QUESTION, "needs_model": True},
    ]
    (suite := tmp_path / "mine.yaml").write_text(json.dumps({"title": "Mine", "cases": cases}))
    assert twin_eval(suite, "--json", tmp_path / "a.json", "--junit", tmp_path / "a.xml").error

    report = json.loads((tmp_path / "a.json").read_bytes())
    assert (report["verdict"], report["suites"][0]["percent"]) == ("failed", 50)
    assert [case["verdict"] for case in report["suites"][0]["cases"]] == ["passed", "failed", "skipped"]
    (junit,) = ElementTree.parse(tmp_path / "a.xml").getroot()
    assert [[child.tag for child in case] for case in junit] == [[], ["failure"], ["skipped"]]
    assert "café" in junit.find("testcase/failure").text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["tools"], "There is no suite"),
        (["absent.yaml"], "cannot be read"),
        (["--fail-every", "0"], "from 1 to"),
        (["--json", "absent/folder/report.json"], "cannot be written"),
    ],
)
def test_a_bad_argument_starts_no_run(twin_eval, arguments, complaint):
    assert complaint in twin_eval(*arguments).error
    assert not Run.objects.exists()


@pytest.mark.processes
def test_the_real_command_needs_no_setup_and_tells_by_its_exit_status(tmp_path):
    twin = Installation(tmp_path)
    assert "Task completion: PASSED" in twin.run("eval").stdout
    failed = twin.run("eval", "own", check=False)
    assert (failed.returncode, len(failed.stderr.splitlines())) == (1, 1)
