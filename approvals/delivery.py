"""Background tasks. django-q2 may run one twice, so each claims its work first."""

import logging
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, F
from django.utils import timezone
from django_q.tasks import async_task

from approvals import mail, smtp
from approvals.models import ContactRequest, Status

logger = logging.getLogger(__name__)

RETRY_WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 720)]
SENDING_AT_MOST = timedelta(minutes=5)
ANNOUNCE_AT_MOST_EVERY = timedelta(hours=1)


def deliver(request_id: UUID) -> None:
    now = timezone.now()
    # Not compared with this node's clock: another node's may run ahead, and the mail would wait for the next sweep.
    planned = ContactRequest.objects.filter(pk=request_id, status=Status.APPROVED, deliver_at__isnull=False)
    if not planned.update(status=Status.SENDING, attempts=F("attempts") + 1, attempted_at=now, deliver_at=None):
        return
    request = ContactRequest.objects.get(pk=request_id)
    this_attempt = ContactRequest.objects.filter(
        pk=request_id, attempts=request.attempts, status__in=[Status.SENDING, Status.UNCERTAIN]
    )
    try:
        smtp.send(mail.introduction(request))
    except smtp.NotTaken as failure:
        again = not failure.permanent and request.attempts <= len(RETRY_WAITS)
        retry_at = timezone.now() + RETRY_WAITS[request.attempts - 1] if again else None
        this_attempt.update(status=Status.FAILED, error=str(failure), deliver_at=retry_at)
    except smtp.PerhapsTaken as failure:
        this_attempt.update(status=Status.UNCERTAIN, error=str(failure))
    else:
        this_attempt.update(status=Status.DONE, error="")


def resume_deliveries() -> None:
    """Takes up due retries and tasks that a crash lost. A crash in mid-send is left to the owner."""
    now = timezone.now()
    ContactRequest.objects.filter(status=Status.SENDING, attempted_at__lt=now - SENDING_AT_MOST).update(
        status=Status.UNCERTAIN, error="The twin stopped while it was sending."
    )
    if mail.has_mail_server():
        due = ContactRequest.objects.filter(deliver_at__lte=now)
        due.filter(status=Status.FAILED).update(status=Status.APPROVED)
        for request_id in due.filter(status=Status.APPROVED).values_list("pk", flat=True):
            async_task("approvals.delivery.deliver", request_id)


def announce_waiting() -> None:
    if not mail.has_mail_server():
        return
    now = timezone.now()
    told_lately = Exists(ContactRequest.objects.filter(announced_at__gt=now - ANNOUNCE_AT_MOST_EVERY))
    if not ContactRequest.objects.waiting().filter(~told_lately, announced_at=None).update(announced_at=now):
        return
    try:
        smtp.send(mail.announcement(ContactRequest.objects.waiting().count()))
    except smtp.NotTaken as failure:
        logger.warning("The owner was not told of waiting messages. %s", failure)
        if not failure.permanent:
            ContactRequest.objects.filter(announced_at=now).update(announced_at=None)
    except smtp.PerhapsTaken as failure:
        logger.warning("The owner may not have been told of waiting messages. %s", failure)
