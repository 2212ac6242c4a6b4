"""Imports on django-q2. Each change of a job's state is a conditional UPDATE, so no job runs twice."""

import logging
from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django_q.tasks import async_task

from knowledge.importing import sources
from knowledge.importing.sources import Imported, Result
from knowledge.models import FollowedSource, ImportJob
from knowledge.models.imports import JOB_TIME_LIMIT, QUEUE_TIME_LIMIT
from knowledge.publishing import changes as publishing
from knowledge.snapshot import with_changes

logger = logging.getLogger(__name__)

KEEP_JOBS = timedelta(days=30)
State = ImportJob.State


@transaction.atomic
def queue_import(
    *,
    name: str,
    content: bytes | None = None,
    publish: bool = False,
    by: User | None = None,
    followed: FollowedSource | None = None,
) -> ImportJob:
    """Without `content`, the name is an address to download."""
    job = ImportJob.objects.create(
        name=name,
        is_address=content is None,
        content=content or b"",
        publish=publish,
        started_by=by,
        followed=followed,
        deadline=timezone.now() + QUEUE_TIME_LIMIT,
    )
    async_task("knowledge.importing.tasks.run_import", job.pk, timeout=int(JOB_TIME_LIMIT.total_seconds()), save=False)
    return job


def run_import(job_id: int) -> None:
    this = ImportJob.objects.filter(pk=job_id)
    if not this.filter(state=State.WAITING).update(state=State.RUNNING, deadline=timezone.now() + JOB_TIME_LIMIT):
        return
    state, message = State.FAILED, ImportJob.INTERRUPTED
    try:
        job = this.get()
        outcomes = _import(job)
        job.versions.set(outcome.version for outcome in outcomes if outcome.version and not outcome.marked_draft)
        _embed_ahead(outcomes)
        held_back = _publish_without_warnings(outcomes, job.started_by) if job.publish else 0
        message = _summary(outcomes, held_back)
        if any(outcome.result != Result.FAILED for outcome in outcomes):
            state = State.DONE
    except Exception as error:
        logger.error("Import %s failed with %s", job_id, type(error).__name__)  # its message may quote the file
        message = f"The import failed unexpectedly ({type(error).__name__}). Try again, or save it in another format."
    finally:
        this.update(state=state, message=message, percent=100, content=b"")


def follow(*, url: str, hours: int) -> FollowedSource:
    """The first check on the schedule is one interval away: whoever starts to follow imports at once."""
    schedule = {"hours": hours, "next_check_at": timezone.now() + timedelta(hours=hours)}
    return FollowedSource.objects.update_or_create(url=url, defaults=schedule)[0]


def refresh_due_sources() -> None:
    """Runs every few minutes: queues the pages and feeds that are due, and clears up after lost and old jobs."""
    now = timezone.now()
    ImportJob.objects.overdue().update(state=State.FAILED, message=ImportJob.INTERRUPTED, content=b"")
    ImportJob.objects.filter(created_at__lt=now - KEEP_JOBS).delete()
    due = FollowedSource.objects.filter(next_check_at__lte=now)
    for followed in list(due):
        with transaction.atomic():
            if due.filter(pk=followed.pk).update(next_check_at=now + timedelta(hours=followed.hours)):
                queue_import(name=followed.url, followed=followed)


def _import(job: ImportJob) -> list[Imported]:
    def progress(done: int, total: int) -> None:
        ImportJob.objects.filter(pk=job.pk).update(percent=10 + 80 * done // total)

    progress(0, 1)
    if not job.is_address:
        return sources.import_upload(name=job.name, data=bytes(job.content), by=job.started_by, progress=progress)
    return sources.import_url(
        job.name,
        allow_private=settings.TWIN_ALLOW_PRIVATE_URLS,
        by=job.started_by,
        scheduled=job.started_by is None,
        progress=progress,
    )


def _embed_ahead(outcomes: list[Imported]) -> None:
    """Now, in the background: after publishing, visitors would wait for it."""
    with_changes(publish=[outcome.version for outcome in outcomes if outcome.version])


def _publish_without_warnings(outcomes: list[Imported], by: User | None) -> int:
    """Returns how many stay drafts until someone confirms their warnings."""
    versions = [outcome.version for outcome in outcomes if outcome.version and not outcome.marked_draft]
    changes = [publishing.Change(document=version.document, version=version) for version in versions]
    warnings = publishing.warnings_for([change for change in changes if change.is_needed])
    for change, found in warnings.items():
        if not found:
            publishing.carry_out(change=change, warnings=[], by=by)
    return sum(map(bool, warnings.values()))


def _summary(outcomes: list[Imported], held_back: int) -> str:
    counts = Counter(outcome.result for outcome in outcomes)
    lines = list(dict.fromkeys(note for outcome in outcomes for note in outcome.notes))
    if set(counts) != {Result.FAILED}:
        lines.insert(0, ", ".join(f"{counts[result]} {result}" for result in Result if counts[result]) + ".")
    if held_back:
        lines.append(f"{held_back} not published yet: there are warnings to confirm first.")
    return " ".join(lines)
