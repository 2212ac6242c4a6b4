"""A run as text, as JSON and as JUnit XML."""

import json
import re
from collections.abc import Iterator
from xml.etree import ElementTree

from django.forms.models import model_to_dict

from evals.comparison import changes_since_comparable
from evals.models import Grade, Result, Run, Score

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
WHY_SKIPPED = "It needs a model, and this run had none."


def as_text(run: Run) -> Iterator[str]:
    scores = list(run.scores.all())
    for score in scores:
        for result in score.results.filter(verdict=Grade.FAILED):
            yield f"FAILED {score.suite}: {result.case}"
            yield from (f"  {line}" for line in _failure(result))
            yield ""
    for score in scores:
        yield f"{score.suite}: {score.verdict.upper()}, {score.summary}"
        if run.state == Run.State.FINISHED and score.ran:
            yield from (f"  {line}" for line in _changes(score))
    yield ""
    yield f"Model: {run.engine if run.has_model else 'none, so search and the guards alone'}"
    yield f"Prompt: {run.prompt_version}"
    yield f"Knowledge: {run.knowledge_version}"
    yield f"Embedding model: {run.embedding_model}"
    if run.checker:
        yield f"Checker: {run.checker}"
    if run.fail_every:
        yield f"Injected failures: {run.injection_summary}"
    yield f"Cost: {run.cost}"


def why_not_passed(run: Run) -> str:
    if run.state != Run.State.FINISHED:
        return f"{run} did not finish. {run.stop_reason}"
    failed = [f"{score.suite}: {score.summary}." for score in run.scores.all() if score.verdict == Grade.FAILED]
    return f"{run} failed. {' '.join(failed) or 'No case ran: they all need a model.'}"


def as_json(run: Run) -> bytes:
    report = model_to_dict(run, exclude=["started_by", "in_background", "deadline"]) | {
        "created_at": run.created_at.isoformat(),
        "verdict": run.verdict,
        "suites": [_score_as_json(score) for score in run.scores.all()],
    }
    return json.dumps(report, ensure_ascii=False, indent=2).encode()


def as_junit(run: Run) -> bytes:
    root = ElementTree.Element("testsuites", name=f"twin eval, run {run.pk}")
    for score in run.scores.all():
        counts = {"tests": str(score.done), "failures": str(score.failed), "skipped": str(score.skipped)}
        suite = ElementTree.SubElement(root, "testsuite", counts, name=score.suite)
        for result in score.results.all():
            seconds = f"{result.milliseconds / 1000:.3f}"
            case = ElementTree.SubElement(suite, "testcase", classname=score.suite, name=result.case, time=seconds)
            if result.verdict == Grade.SKIPPED:
                ElementTree.SubElement(case, "skipped", message=WHY_SKIPPED)
            elif result.verdict == Grade.FAILED:
                message = "; ".join(f"Expected: {problem['expected']}" for problem in result.problems)
                ElementTree.SubElement(case, "failure", message=message).text = "\n".join(_failure(result))
    ElementTree.indent(root)
    return NOT_IN_XML.sub("", ElementTree.tostring(root, encoding="unicode")).encode()


def _failure(result: Result) -> Iterator[str]:
    yield f"Asked:    {result.question}"
    for problem in result.problems:
        yield f"Expected: {problem['expected']}"
        yield f"Came:     {problem['came']}"
    yield f"Reply:    {' '.join(result.reply.split())}"


def _changes(score: Score) -> Iterator[str]:
    before, changes = changes_since_comparable(score)
    if before is None:
        yield "No earlier run to compare with."
    else:
        yield f"Changed since run {before.run_id}:" if changes else f"No case changed since run {before.run_id}."
        yield from (f"  {pair.case}: {pair.change}" for pair in changes)


def _score_as_json(score: Score) -> dict[str, object]:
    before, changes = changes_since_comparable(score)
    return model_to_dict(score, exclude=["id", "run"]) | {
        "percent": score.percent,
        "verdict": score.verdict,
        "compared_with_run": before.run_id if before else None,
        "changes": {pair.case: pair.change for pair in changes},
        "cases": [model_to_dict(result, exclude=["id", "score", "documents"]) for result in score.results.all()],
    }
