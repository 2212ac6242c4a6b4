import uuid
from typing import Self

from django.conf import settings
from django.db import models

LONGEST_NAME = 120
LONGEST_MESSAGE = 8000


class Status(models.TextChoices):
    PENDING = "pending", "Waiting for you"
    REJECTED = "rejected"
    EXPIRED = "expired"
    APPROVED = "approved", "Approved, not sent yet"
    SENDING = "sending"
    DONE = "done", "Sent"
    FAILED = "failed", "Not delivered"
    UNCERTAIN = "uncertain", "Perhaps delivered"


class ContactRequestQuerySet(models.QuerySet["ContactRequest"]):
    def waiting(self) -> Self:
        return self.filter(status=Status.PENDING)

    def undelivered(self) -> Self:
        """Approved, and stuck until the owner acts or a retry succeeds."""
        by_hand = models.Q(status=Status.APPROVED, deliver_at=None)
        return self.filter(models.Q(status__in=[Status.FAILED, Status.UNCERTAIN]) | by_hand)


class ContactRequest(models.Model):
    """A visitor's message for the owner. It leaves the database only after the owner approves it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField("received", auto_now_add=True, db_index=True)
    name = models.CharField(max_length=LONGEST_NAME)
    email = models.EmailField()
    message = models.TextField()
    conversation = models.UUIDField(null=True, blank=True, help_text="The conversation behind it, if there is one.")
    fingerprint = models.CharField(max_length=64, db_index=True, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    announced_at = models.DateTimeField("owner told", null=True, blank=True)

    edited_message = models.TextField(blank=True, help_text="Sent in place of the visitor's message.")
    note = models.TextField(blank=True, help_text="The owner's own words, sent above the message.")
    decided_at = models.DateTimeField(null=True, blank=True)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, help_text="Empty for the API's token."
    )

    deliver_at = models.DateTimeField("next attempt", null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField("last attempt", null=True, blank=True)
    error = models.TextField(blank=True)

    objects = ContactRequestQuerySet.as_manager()

    class Meta:
        verbose_name = "message"
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["fingerprint"], condition=models.Q(status="pending"), name="queued_once")
        ]

    def __str__(self) -> str:
        return f"Message from {self.name}"
