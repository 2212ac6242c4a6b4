"""Questions that the twin could not answer. Their words stay in the turns, so erasing a conversation erases them."""

from typing import Self

from django.db import models

from agent.models.conversations import Turn
from knowledge.models import Document


class QuestionQuerySet(models.QuerySet["Question"]):
    def asked(self) -> Self:
        """With `times`, `last_asked` and `wording`, and without those whose conversations are all erased."""
        first = Asking.objects.filter(question=models.OuterRef("pk")).order_by("pk")
        return self.annotate(
            times=models.Count("askings"),
            last_asked=models.Max("askings__asked_at"),
            wording=models.Subquery(first.values("turn__message")[:1]),
        ).filter(times__gt=0)

    def unanswered(self) -> Self:
        still_asked = models.Exists(Asking.objects.filter(question=models.OuterRef("pk")))
        return self.filter(still_asked, status=Question.Status.OPEN)


class Question(models.Model):
    """All the wordings of one question."""

    class Status(models.TextChoices):
        OPEN = "open", "Unanswered"
        ANSWERED = "answered"
        DISMISSED = "dismissed"

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    document = models.ForeignKey(Document, models.SET_NULL, null=True, blank=True, related_name="questions")
    answered_at = models.DateTimeField(null=True, blank=True)

    objects = QuestionQuerySet.as_manager()

    class Meta:
        verbose_name = "unanswered question"

    def __str__(self) -> str:
        return f"Question {self.pk}"

    @property
    def text(self) -> str:
        """As it was first asked. Empty once every conversation that asked it is erased."""
        return self.askings.order_by("pk").values_list("turn__message", flat=True).first() or ""


class Asking(models.Model):
    """One turn that went without an answer. It has no question until agent.questions.grouping has seen it."""

    class Cause(models.TextChoices):
        UNKNOWN = "unknown", "Not in the documents"
        PARTLY = "partly_unknown", "Answered in part"
        UNHELPFUL = "unhelpful", "The quotes did not help"

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="asking")
    question = models.ForeignKey(Question, models.CASCADE, null=True, blank=True, related_name="askings")
    cause = models.CharField(max_length=20, choices=Cause)
    asked_at = models.DateTimeField()
    model = models.TextField(blank=True, help_text="The search model that made the vector.")
    vector = models.BinaryField(default=b"")

    class Meta:
        indexes = [models.Index(fields=["question", "asked_at"])]

    def __str__(self) -> str:
        return f"Asking {self.pk}"
