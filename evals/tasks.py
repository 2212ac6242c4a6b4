"""Runs that the owner starts in the admin, on django-q2."""

from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django_q.models import OrmQ
from django_q.tasks import async_task

from evals.models import Run
from evals.models.runs import INTERRUPTED, QUEUE_TIME_LIMIT
from evals.run_lock import is_held

# Longer than the cluster's own timeout. The task is then delivered again, and finds its run taken.
LONGEST_RUN_SECONDS = 4 * 3600
START_TIME_LIMIT = timedelta(minutes=1)
TASK = "evals.tasks.run_queued"


class AlreadyRunning(Exception):
    pass


def queue_run(*, suites: Sequence[str], search_only: bool, fail_every: int, by: User) -> Run:
    close_abandoned_runs()
    try:
        with transaction.atomic():
            run = Run.objects.create(
                started_by=by, in_background=True, fail_every=fail_every, deadline=timezone.now() + QUEUE_TIME_LIMIT
            )
            arguments = run.pk, list(suites), search_only
            async_task(TASK, *arguments, timeout=LONGEST_RUN_SECONDS, save=False)
    except IntegrityError as error:
        raise AlreadyRunning from error
    return run


def run_queued(run_id: int, suites: list[str], search_only: bool) -> None:
    # Not at the top: every background worker loads this module for the upkeep, and would keep the whole agent.
    from evals.catalog import find_suites
    from evals.runner import execute

    if run := Run.objects.filter(pk=run_id).first():
        execute(run=run, suites=find_suites(suites), search_only=search_only)


def stop_run(*, run: Run) -> None:
    """The case under way still finishes."""
    Run.objects.unfinished().filter(pk=run.pk).update(state=Run.State.STOPPED, stop_reason="Stopped on request.")


def close_abandoned_runs() -> None:
    """The deadline is for a machine that vanished, whose lock the database server may keep for long."""
    _expect_starts()
    running = Run.objects.filter(state=Run.State.RUNNING)
    dead = [pk for pk in running.values_list("pk", flat=True) if not is_held(pk)]
    (Run.objects.abandoned() | running.filter(pk__in=dead)).update(state=Run.State.STOPPED, stop_reason=INTERRUPTED)


def _expect_starts() -> None:
    """A waiting run that is not in the queue has a process. That starts it within moments, unless it was killed."""
    now = timezone.now()
    waiting = Run.objects.filter(state=Run.State.WAITING, deadline__gt=now + START_TIME_LIMIT)
    if ids := set(waiting.values_list("pk", flat=True)):  # before the queue is read, which a new run joins with its row
        queued = {task.args()[0] for task in OrmQ.objects.filter(lock__lte=timezone.now()) if task.func() == TASK}
        waiting.filter(pk__in=ids - queued).update(deadline=now + START_TIME_LIMIT)
