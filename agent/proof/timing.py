"""An entry that has ended proves nothing in the present tense, and one that goes on nothing about having left."""

from collections.abc import Iterator

from django.utils import timezone

from agent.proof.grounds import Grounds
from agent.proof.lines import Line, clauses
from agent.proof.terms import Vocabulary
from knowledge.languages import table
from knowledge.record import Entry, Kind, Record
from knowledge.search.words import words
from knowledge.text.phrases import phrases
from knowledge.text.tense import OWNER, present_tense, with_owner_marked


def time_faults(grounds: Grounds, record: Record | None) -> Iterator[str]:
    """Each as a reason for the owner."""
    today, language = timezone.localdate(), grounds.language
    for clause in clauses(with_owner_marked(grounds.claim, language, owner=grounds.owner), language, at_commas=False):
        lines = _resting_on(clause, grounds)
        entries = [line.entry for line in lines if line.entry]
        if present := present_tense(clause, language).replace(OWNER, "…"):
            ended = [entry for entry in entries if entry.period.has_ended(today)]
            if entry := (ended[0] if len(ended) == len(lines) else _ended_at_named(clause, record)):
                yield f"It says “{present}”, but “{entry.label}” ended in {entry.period.end}."
            elif not entries and (past := _only_in_the_past(present, lines)):
                yield f"It says “{present}”, but the passage says “{past}”."
        left = phrases("left", language).search(clause)
        if (said := left or phrases("was_there", language).search(clause)) and not any(map(_tells_an_end, lines)):
            if len(entries) == len(lines) and all(entry.period.is_current(today) for entry in entries):
                yield f"It says “{said[0].replace(OWNER, '…')}”, but “{entries[0].label}” has not ended."
            elif left and not entries and all(map(_speaks_of_now, lines)):
                yield f"It says “{left[0]}”, but the passage speaks of the present."
    yield from _without_a_past(grounds)


def _without_a_past(grounds: Grounds) -> Iterator[str]:
    """The present has too many forms to list, as in "Kade employs her". So an ended job needs a sign of the past."""
    language, today = grounds.language, timezone.localdate()
    claim = with_owner_marked(grounds.claim, language, owner=grounds.owner)
    jobs = [line.entry for line in grounds.main if line.entry and line.entry.kind is Kind.JOB]
    if len(jobs) < len(grounds.main) or not all(job.period.has_ended(today) for job in jobs):
        return
    if grounds.is_personal and not phrases("signs_of_the_past", language).search(claim):
        yield f"Nothing in it speaks of the past, but “{jobs[0].label}” ended in {jobs[0].period.end}."


def _resting_on(clause: str, grounds: Grounds) -> list[Line]:
    """The lines that have the most of the clause's words, with their entry's name."""
    wanted = set(grounds.terms_of(clause))

    def share(line: Line) -> int:
        return len(wanted & (grounds.shared[line] | grounds.shared_with(line.entry.label if line.entry else "")))

    most = max(map(share, grounds.lines))
    best = [line for line in grounds.lines if share(line) == most]
    return [line for line in best if line in grounds.main] or best


def _ended_at_named(clause: str, record: Record | None) -> Entry | None:
    """A page about a project has no dates, but the record knows that the owner has left the place that is named."""
    said, today = f" {' '.join(words(clause))} ", timezone.localdate()
    entries = [entry for entry in record.entries if entry.organisation] if record else []
    named = [entry for entry in entries if f" {' '.join(words(entry.organisation))} " in said]
    if OWNER in clause and named and all(entry.kind is Kind.JOB and entry.period.has_ended(today) for entry in named):
        return named[0]
    return None


def _only_in_the_past(present: str, lines: list[Line]) -> str:
    """The passage has "I mentored", and no other form of the "mentors" that is claimed."""
    language = lines[0].language
    verb = Vocabulary(present.split()[-1], language, exact=True)
    pairs = (pair.split() for pair in table(language, "proof")["irregular_verbs"].split(",") if pair)
    irregular = {past for now, past in pairs if now in verb}
    forms = [word for line in lines for word in words(line.text) if word in verb or word in irregular]
    in_person = any(phrases("speakers", language).search(line.text) for line in lines)
    are_past = all(form in irregular or phrases("past_verbs", language).match(form) for form in forms)
    return forms[0] if forms and in_person and are_past else ""


def _tells_an_end(line: Line) -> bool:
    return any(phrases(key, line.language).search(line.text) for key in ("left", "was_there"))


def _speaks_of_now(line: Line) -> bool:
    """It says "I teach", and nowhere "I taught" or "I have taught". The verb may stand on either side of its "I"."""
    beside = [
        word
        for found in phrases("speakers", line.language).finditer(line.text)
        for word in (*words(line.text[: found.start()])[-1:], *words(line.text[found.end() :])[:2])
    ]
    return bool(beside) and not any(map(phrases("past_verbs", line.language).fullmatch, beside))
