"""Imports that run in the background, and what is remembered of earlier ones."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from knowledge.models.documents import MAX_SOURCE, Version

MAX_URL = 600
JOB_TIME_LIMIT = timedelta(minutes=10)
QUEUE_TIME_LIMIT = timedelta(hours=2)


class FollowedSource(models.Model):
    class Interval(models.IntegerChoices):
        HOURLY = 1, "Every hour"
        DAILY = 24, "Every day"
        WEEKLY = 168, "Every week"

    url = models.URLField("address", max_length=MAX_URL, unique=True, help_text="A web page, or an RSS or Atom feed.")
    hours = models.PositiveSmallIntegerField(
        "check",
        choices=Interval,
        default=Interval.DAILY,
        help_text="New and changed text arrives as a draft. Visitors see nothing until you publish it.",
    )
    next_check_at = models.DateTimeField("next check", default=timezone.now, editable=False)

    class Meta:
        ordering = ["url"]
        verbose_name = "followed page or feed"
        verbose_name_plural = "followed pages and feeds"

    def __str__(self) -> str:
        return self.url


class ImportJobQuerySet(models.QuerySet["ImportJob"]):
    def unfinished(self) -> "ImportJobQuerySet":
        return self.filter(state__in=[ImportJob.State.WAITING, ImportJob.State.RUNNING])

    def overdue(self) -> "ImportJobQuerySet":
        return self.unfinished().filter(deadline__lt=timezone.now())


class ImportJob(models.Model):
    """One uploaded file or one address. The file waits in the database, where a worker on any node finds it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    INTERRUPTED = "The import was interrupted or took too long. Try it again."

    name = models.TextField("file or address")
    is_address = models.BooleanField(default=False)
    content = models.BinaryField(default=b"")  # emptied when the job ends
    publish = models.BooleanField(default=False)
    followed = models.ForeignKey(FollowedSource, null=True, blank=True, on_delete=models.SET_NULL, related_name="jobs")
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    percent = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(blank=True)
    versions = models.ManyToManyField(Version, related_name="+", help_text="What it brought that may be published.")
    created_at = models.DateTimeField("started", auto_now_add=True)
    deadline = models.DateTimeField()  # an unfinished job past it has lost its worker

    objects = ImportJobQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = "import"

    def __str__(self) -> str:
        return self.name

    @property
    def is_unfinished(self) -> bool:
        return self.state in {self.State.WAITING, self.State.RUNNING}

    @property
    def is_overdue(self) -> bool:
        return self.is_unfinished and self.deadline < timezone.now()


class ImportMark(models.Model):
    """What a source said when it was last imported, so that saying it again undoes no edit and no deletion."""

    source = models.CharField(max_length=MAX_SOURCE, unique=True)
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.source
