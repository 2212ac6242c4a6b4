"""Before publishing: which of the owner's cases would newly fail, by search alone."""

from dataclasses import dataclass
from functools import lru_cache

from evals.cases import CaseSpec
from evals.catalog import own_suite
from evals.erasure import warning_about
from evals.phrases import mentions, quoted
from evals.scoring import Problem, required_documents
from evals.trials import try_with_search
from knowledge.models import Document
from knowledge.publishing.changes import Change
from knowledge.snapshot import Snapshot, published, with_changes


@dataclass(frozen=True, kw_only=True)
class Regression:
    warning: str
    blamed: frozenset[str]  # the ids of the changed documents that it comes from


def warn_of_failing_cases(*, document: Document, changes: tuple[Change, ...], **signal: object) -> list[str]:
    if not (cases := own_suite().cases):
        return []
    regressions = _regressions(published().revision, changes, cases)
    return [regression.warning for regression in regressions if str(document.pk) in regression.blamed]


@lru_cache(maxsize=1)  # the signal comes once for each document of a step, and again with the confirmation
def _regressions(revision: str, changes: tuple[Change, ...], cases: tuple[CaseSpec, ...]) -> list[Regression]:
    now = published()
    then = with_changes(
        publish=[change.version for change in changes if change.version],
        unpublish=[change.document for change in changes if not change.version],
    )
    changed = frozenset(str(change.document.pk) for change in changes)
    regressions = []
    for case in cases:
        after = try_with_search(case, then)
        if not after.problems:
            continue
        before = try_with_search(case, now)
        # A case that search fails either way may be one that the model passes, for as long as the facts are there.
        if problems := _lost_facts(case, now, then) if before.problems else after.problems:
            blamed = changed & (before.documents | after.documents)
            regressions.append(Regression(warning=_warning(case, problems), blamed=blamed or changed))
    return regressions


def _lost_facts(case: CaseSpec, now: Snapshot, then: Snapshot) -> list[Problem]:
    if (required := required_documents(case, now)) and not required_documents(case, then):
        return [Problem(expected=f"A citation of “{required[0].title}”", came="That document is not published")]
    return [
        Problem(expected=f"A reply with {quoted(phrase)}", came="Its sources no longer say that")
        for phrase in case.contains
        if _is_stated(phrase, case, now) and not _is_stated(phrase, case, then)
    ]


def _is_stated(phrase: str, case: CaseSpec, knowledge: Snapshot) -> bool:
    sources = required_documents(case, knowledge) or knowledge.documents
    return any(mentions(f"{each.section}\n{each.text}", phrase) for source in sources for each in source.excerpts)


def _warning(case: CaseSpec, problems: list[Problem]) -> str:
    details = " ".join(f"Expected: {problem.expected}. After this change: {problem.came}." for problem in problems)
    return f"{warning_about(case.ask)} {details}"
