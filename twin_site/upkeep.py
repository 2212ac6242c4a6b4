"""Scheduled jobs. With them the twin recovers from a crash unaided, and forgets what it no longer needs."""

from datetime import timedelta
from pydoc import locate

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import F
from django.utils import timezone
from django_q.models import Failure, Schedule

from agent.conversations.erasure import erase_conversations
from agent.conversations.rate_limit import forget_old_visits
from agent.questions.grouping import forget_empty_questions
from approvals.delivery import announce_waiting, resume_deliveries
from approvals.models import ContactRequest, Status
from approvals.services import expire_old_requests
from evals.erasure import forget_deleted_cases
from evals.tasks import close_abandoned_runs
from ledger.services import expire_holds, forget_visitors

MINUTES_BETWEEN = {
    "twin_site.upkeep.recover": 1,
    "twin_site.upkeep.forget": 60,
    "agent.mcp.client.connections.check_all": 15,
    "agent.questions.grouping.group_questions": 30,
    "knowledge.importing.tasks.refresh_due_sources": 5,
}
FAILED_TASKS_KEPT = timedelta(days=7)  # django-q2 would keep them for good, and an error may quote a visitor


def recover() -> None:
    expire_holds()
    expire_old_requests()
    resume_deliveries()
    announce_waiting()
    close_abandoned_runs()


def forget() -> None:
    forget_old_visits()
    forget_visitors()
    forget_empty_questions()
    forget_deleted_cases()  # for a run that was under way when its case went
    SessionStore.clear_expired()
    Failure.objects.filter(stopped__lt=timezone.now() - FAILED_TASKS_KEPT).delete()
    if settings.TWIN_RETENTION_DAYS:
        before = timezone.now() - timedelta(days=settings.TWIN_RETENTION_DAYS)
        erase_conversations(idle_since=before)
        finished = [Status.DONE, Status.REJECTED, Status.EXPIRED]
        ContactRequest.objects.filter(created_at__lt=before, status__in=finished).delete()


def schedule_upkeep() -> None:
    """Each job is due at once, since the last stop may have been a crash."""
    jobs = [locate(task) for task in MINUTES_BETWEEN]
    for schedule in Schedule.objects.filter(name=F("func")).exclude(func__in=MINUTES_BETWEEN):
        if locate(schedule.func) in jobs:  # under its name in an earlier release, it would run twice
            schedule.delete()
    for task, minutes in MINUTES_BETWEEN.items():
        timing = {"schedule_type": Schedule.MINUTES, "minutes": minutes, "repeats": -1, "next_run": timezone.now()}
        Schedule.objects.update_or_create(name=task, func=task, defaults=timing)
