"""Imports on django-q2. Each change of a job's state is a conditional UPDATE, so no job runs twice at once."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django_q.models import OrmQ
from django_q.tasks import async_task

from knowledge.importing import storing
from knowledge.importing.outcomes import Imported, ImportResult, Item, summary
from knowledge.importing.readers.base import Progress
from knowledge.models import FollowedSource, ImportJob
from knowledge.models.imports import JOB_TIME_LIMIT, MAX_ATTEMPTS, QUEUE_TIME_LIMIT, SILENCE_LIMIT
from knowledge.publishing import changes as publishing
from knowledge.text.storable import storable

logger = logging.getLogger(__name__)

KEEP_JOBS = timedelta(days=30)
TASK = "knowledge.importing.tasks.run_import"
State = ImportJob.State


class Replaced(BaseException):  # not an Exception, which a reader would take for a damaged file
    """The job was given up for lost, and another worker has it now."""


@transaction.atomic
def queue_import(
    *,
    name: str,
    content: bytes | None = None,
    publish: bool = False,
    by: User | None = None,
    followed: FollowedSource | None = None,
    whole: bool = False,
    dry_run: bool = False,
) -> ImportJob:
    """Without `content`, the name is an address. With `whole` that is a site, or the content is a packed folder."""
    job = ImportJob.objects.create(
        name=name,
        is_address=content is None,
        is_whole=whole or bool(followed and followed.whole_site),
        content=content or b"",
        publish=publish,
        dry_run=dry_run,
        started_by=by,
        followed=followed,
        deadline=timezone.now() + QUEUE_TIME_LIMIT,
    )
    _enqueue(job.pk)
    return job


def run_import(job_id: int) -> None:
    jobs = ImportJob.objects.filter(pk=job_id)
    claim = {"state": State.RUNNING, "attempts": F("attempts") + 1, "deadline": timezone.now() + SILENCE_LIMIT}
    if not jobs.filter(state=State.WAITING).update(**claim):
        return
    job = jobs.get()
    this = jobs.filter(state=State.RUNNING, attempts=job.attempts)
    try:
        state, message = _run(job, this)
    except Replaced:
        return
    except (OperationalError, InterfaceError):
        raise  # an outage is no fault of the file's: like a kill, it leaves the job to be taken up again
    except Exception as error:
        logger.error("Import %s failed with %s", job_id, type(error).__name__)  # its message may quote the file
        state = State.FAILED
        message = f"The import failed unexpectedly ({type(error).__name__}). Try again, or save it in another format."
    this.update(state=state, message=message, percent=100, content=b"")


def follow(*, url: str, hours: int, whole_site: bool = False) -> FollowedSource:
    """The first check on the schedule is one interval away: whoever starts to follow imports at once."""
    schedule = {"hours": hours, "whole_site": whole_site, "next_check_at": timezone.now() + timedelta(hours=hours)}
    return FollowedSource.objects.update_or_create(url=url, defaults=schedule)[0]


def refresh_due_sources() -> None:
    """Runs every few minutes: queues the addresses that are due, and looks after lost and old jobs."""
    now = timezone.now()
    resume_lost_jobs()
    ImportJob.objects.filter(created_at__lt=now - KEEP_JOBS).delete()
    due = FollowedSource.objects.filter(next_check_at__lte=now)
    for followed in list(due):
        with transaction.atomic():
            is_mine = due.filter(pk=followed.pk).update(next_check_at=now + timedelta(hours=followed.hours))
            if is_mine and not followed.jobs.unfinished().exists():
                queue_import(name=followed.url, followed=followed)


def resume_lost_jobs() -> None:
    """A job whose worker was killed is queued again. What it had stored stays, and so does its report."""
    for job_id in list(ImportJob.objects.overdue().values_list("pk", flat=True)):
        lost = ImportJob.objects.overdue().filter(pk=job_id)
        with transaction.atomic():
            again = lost.filter(state=State.RUNNING, attempts__lt=MAX_ATTEMPTS)
            if again.update(state=State.WAITING, deadline=timezone.now() + QUEUE_TIME_LIMIT):
                _enqueue(job_id)
            lost.update(state=State.FAILED, message=ImportJob.INTERRUPTED, content=b"")
    # The task of a waiting job is gone if it met an outage before it could claim the job. A second one does no harm.
    if waiting := set(ImportJob.objects.filter(state=State.WAITING).values_list("pk", flat=True)):
        queued = {task.args()[0] for task in OrmQ.objects.filter(lock__lte=timezone.now()) if task.func() == TASK}
        for job_id in waiting - queued:
            _enqueue(job_id)


def _enqueue(job_id: int) -> None:
    async_task(TASK, job_id, timeout=int(JOB_TIME_LIMIT.total_seconds()), save=False)


def _run(job: ImportJob, this: QuerySet[ImportJob]) -> tuple[ImportJob.State, str]:
    def alive(lease: timedelta = SILENCE_LIMIT, **fields: int) -> None:
        if not this.update(deadline=timezone.now() + lease, **fields):
            raise Replaced

    reported = set(job.lines.values_list("name", "title"))  # by an attempt that was killed
    outcomes = []
    for item in _items(job, lambda done, total: alive(percent=5 + 90 * done // max(total, 1))):
        alive()
        outcome = storing.store(item, by=job.started_by, scheduled=job.started_by is None, dry_run=job.dry_run)
        _report(job, outcome, reported)
        outcomes.append(outcome)
    alive(JOB_TIME_LIMIT)  # the checks before publishing show no progress
    held_back = _publish_without_warnings(outcomes, job.started_by) if job.publish and not job.dry_run else 0
    results = list(job.lines.values_list("result", flat=True))
    failures = [outcome for outcome in outcomes if outcome.result == ImportResult.FAILED]
    if failures and set(results) <= {ImportResult.FAILED, ImportResult.LEFT_OUT}:
        return State.FAILED, storable(" ".join(failures[0].notes))
    waiting = f" {held_back} not published yet: there are warnings to confirm first." if held_back else ""
    return State.DONE, f"{summary(results)}.{waiting}"


def _items(job: ImportJob, progress: Progress) -> Iterable[Item]:
    from knowledge.importing import sources  # with every reader, which the upkeep does not need

    allow_private = settings.TWIN_ALLOW_PRIVATE_URLS
    if job.is_address and job.is_whole:
        return sources.at_site(job.name, allow_private=allow_private, dry_run=job.dry_run, progress=progress)
    if job.is_address:
        return sources.at_url(job.name, allow_private=allow_private, progress=progress)
    if job.is_whole:
        return sources.in_uploaded_folder(name=job.name, packed=bytes(job.content), progress=progress)
    return sources.in_upload(name=job.name, data=bytes(job.content), progress=progress)


@transaction.atomic
def _report(job: ImportJob, outcome: Imported, reported: set[tuple[str, str]]) -> None:
    name, title = storable(outcome.name), outcome.version.title if outcome.version else str(outcome.document or "")
    if outcome.publishable and not job.dry_run:
        job.versions.add(outcome.publishable)
    if (name, title) not in reported:
        job.lines.create(
            name=name,
            result=outcome.result,
            title=title,
            notes=[storable(note) for note in outcome.notes],
            warnings=outcome.warnings,
            document=None if job.dry_run else outcome.document,
        )


def _publish_without_warnings(outcomes: list[Imported], by: User | None) -> int:
    """Returns how many stay drafts until someone confirms their warnings."""
    versions = [outcome.publishable for outcome in outcomes if outcome.publishable]
    changes = [publishing.Change(document=version.document, version=version) for version in versions]
    warnings = publishing.warnings_for([change for change in changes if change.is_needed])
    for change, found in warnings.items():
        if change.version and not found:
            storing.publish_imported(version=change.version, warnings=[], by=by)
    return sum(map(bool, warnings.values()))
