"""Questions that the twin could not answer. Their words stay in the turns, so erasing a conversation erases them."""

from typing import Any, Self

from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver

from agent.models.conversations import Feedback, Turn
from agent.reply import Outcome, SentenceStatus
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
    """One turn that went without an answer. It has no question until agent.grouping has seen it."""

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


@receiver(post_save, sender=Turn)
def _note_unanswered(instance: Turn, created: bool, **signal: Any) -> None:
    # Told by the notice, since the outcome `unknown` also covers what the model found off topic.
    notices = {sentence.get("notice") for sentence in instance.sentences}
    if created and (causes := notices & {Asking.Cause.UNKNOWN, Asking.Cause.PARTLY}):
        Asking.objects.create(turn=instance, cause=causes.pop(), asked_at=instance.created_at)


@receiver(post_save, sender=Feedback)
def _note_unhelpful_quotes(instance: Feedback, **signal: Any) -> None:
    """Search cannot tell a near miss from an answer, but the visitor can."""
    if instance.helpful:
        Asking.objects.filter(turn=instance.turn_id, cause=Asking.Cause.UNHELPFUL).delete()
        return
    turn = Turn.objects.get(pk=instance.turn_id)
    if turn.outcome == Outcome.ANSWERED and all(each.status != SentenceStatus.VERIFIED for each in turn.shown):
        Asking.objects.get_or_create(turn=turn, defaults={"cause": Asking.Cause.UNHELPFUL, "asked_at": turn.created_at})
