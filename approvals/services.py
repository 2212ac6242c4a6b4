"""The queue and the owner's decisions. Each change of state is one conditional UPDATE, so it happens once."""

import hashlib
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django_q.tasks import async_task

from approvals.mail import has_mail_server
from approvals.models import ContactRequest, Status

WAITS_AT_MOST = timedelta(days=14)
REPEAT_WINDOW = timedelta(days=1)


class AlreadyDecided(Exception):
    """The request is no longer in a state that allows this."""


@transaction.atomic
def queue_request(*, name: str, email: str, message: str, conversation: UUID | None = None) -> ContactRequest:
    """A repeat of a waiting or recent request returns that request."""
    fingerprint = hashlib.sha256(" ".join([email, *message.split()]).casefold().encode()).hexdigest()
    recent = ContactRequest.objects.filter(fingerprint=fingerprint, created_at__gt=timezone.now() - REPEAT_WINDOW)
    if repeated := recent.first():
        return repeated
    request, created = ContactRequest.objects.get_or_create(
        fingerprint=fingerprint,
        status=Status.PENDING,
        defaults={"name": " ".join(name.split()), "email": email, "message": message, "conversation": conversation},
    )
    if created and has_mail_server():
        async_task("approvals.delivery.announce_waiting")
    return request


@transaction.atomic
def approve(*, request_id: UUID, by: User | None = None, note: str = "", edited_message: str = "") -> None:
    _decide(
        request_id,
        status=Status.APPROVED,
        decided_by=by,
        decided_at=timezone.now(),
        note=note,
        edited_message=edited_message,
    )
    _start_delivery(request_id)


def reject(*, request_id: UUID, by: User | None = None) -> None:
    _decide(request_id, status=Status.REJECTED, decided_by=by, decided_at=timezone.now())


@transaction.atomic
def retry(*, request_id: UUID) -> None:
    if not ContactRequest.objects.undelivered().filter(pk=request_id).update(status=Status.APPROVED, deliver_at=None):
        raise AlreadyDecided
    _start_delivery(request_id)


def mark_sent(*, request_id: UUID) -> None:
    """The owner sent it from their own mail program, or found that an uncertain mail did arrive."""
    stuck = ContactRequest.objects.undelivered().filter(pk=request_id)
    if not stuck.update(status=Status.DONE, deliver_at=None, error=""):
        raise AlreadyDecided


def expire_old_requests() -> None:
    ContactRequest.objects.waiting().filter(created_at__lt=timezone.now() - WAITS_AT_MOST).update(status=Status.EXPIRED)


def _decide(request_id: UUID, **changes: object) -> None:
    if not ContactRequest.objects.filter(pk=request_id, status=Status.PENDING).update(**changes):
        raise AlreadyDecided


def _start_delivery(request_id: UUID) -> None:
    # Without a server no attempt is planned: the owner may send it by hand, and a later server must not repeat that.
    if has_mail_server():
        ContactRequest.objects.filter(pk=request_id).update(deliver_at=timezone.now())
        async_task("approvals.delivery.deliver", request_id)  # a row, so it commits with the decision
