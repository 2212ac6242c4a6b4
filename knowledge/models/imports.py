"""Imports that run in the background, and what is remembered of earlier ones."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from knowledge.models.documents import MAX_SOURCE, Document, Version

MAX_URL = 600
MAX_SITE_PAGES = 2000
JOB_TIME_LIMIT = timedelta(minutes=20)
SILENCE_LIMIT = timedelta(minutes=3)  # a running job that makes no progress for this long has lost its worker
MAX_ATTEMPTS = 5
QUEUE_TIME_LIMIT = timedelta(hours=2)


class FollowedSource(models.Model):
    class Interval(models.IntegerChoices):
        HOURLY = 1, "Every hour"
        DAILY = 24, "Every day"
        WEEKLY = 168, "Every week"

    url = models.URLField(
        "address", max_length=MAX_URL, unique=True, help_text="A site, a page, or an RSS or Atom feed."
    )
    whole_site = models.BooleanField(default=False, help_text="Every public page at and below this address.")
    hours = models.PositiveSmallIntegerField(
        "check",
        choices=Interval,
        default=Interval.DAILY,
        help_text="New and changed text arrives as a draft. Visitors see nothing until you publish it.",
    )
    next_check_at = models.DateTimeField("next check", default=timezone.now, editable=False)

    class Meta:
        ordering = ["url"]
        verbose_name = "followed address"
        verbose_name_plural = "followed addresses"

    def __str__(self) -> str:
        return self.url


class ImportJobQuerySet(models.QuerySet["ImportJob"]):
    def unfinished(self) -> "ImportJobQuerySet":
        return self.filter(state__in=[ImportJob.State.WAITING, ImportJob.State.RUNNING])

    def overdue(self) -> "ImportJobQuerySet":
        return self.unfinished().filter(deadline__lt=timezone.now())


class ImportJob(models.Model):
    """An uploaded file or folder, or an address. An upload waits in the database, for a worker on any node."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    INTERRUPTED = "The import was interrupted or took too long. Try it again."

    name = models.TextField("file or address")
    is_address = models.BooleanField(default=False)
    is_whole = models.BooleanField(default=False, help_text="The address is a site, or the content a zipped folder.")
    dry_run = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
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


class ImportLine(models.Model):
    """One line of a job's report."""

    job = models.ForeignKey(ImportJob, on_delete=models.CASCADE, related_name="lines")
    name = models.TextField()
    result = models.CharField(max_length=10)
    title = models.TextField(blank=True)
    notes = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    document = models.ForeignKey(Document, null=True, blank=True, on_delete=models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class SourceText(models.Model):
    """A document as its source last gave it: what tells an editor's changes from the source's."""

    document = models.OneToOneField(Document, on_delete=models.CASCADE, related_name="source_text")
    merged = models.JSONField(null=True, help_text="What the newest version has taken in.")
    conflicting = models.JSONField(null=True, blank=True, help_text="A later text, which waits for an editor.")

    def __str__(self) -> str:
        return str(self.document_id)


class SitePage(models.Model):
    """A page that was imported with its site, so that the next import can ask whether it changed."""

    site = models.CharField(max_length=MAX_URL)
    url = models.CharField(max_length=MAX_URL)
    etag = models.TextField(blank=True)
    modified = models.TextField(blank=True)
    links = models.JSONField(default=list)
    furniture = models.JSONField(default=list, help_text="On the home page: digests of the text that all pages repeat.")
    visited_at = models.DateTimeField(null=True, help_text="Set while an import of the site is unfinished.")

    class Meta:
        indexes = [models.Index(fields=["site"])]

    def __str__(self) -> str:
        return self.url


class ImportMark(models.Model):
    """That a source was imported. It outlives the document, so that no refresh undoes a deletion."""

    source = models.CharField(max_length=MAX_SOURCE, unique=True)

    def __str__(self) -> str:
        return self.source
