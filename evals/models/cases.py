"""The cases that the owner keeps for their own knowledge."""

from typing import TYPE_CHECKING

from django.db import models

from approvals.models import LONGEST_MESSAGE
from evals.expecting import MOST_EARLIER, Reply
from knowledge.models import Document

if TYPE_CHECKING:
    from evals.cases import CaseSpec

NAME_PREFIX = "case-"


class Case(models.Model):
    question = models.TextField(max_length=LONGEST_MESSAGE, help_text="As a visitor would type it.")
    reply = models.CharField(
        "expected reply",
        max_length=20,
        choices=[(reply.value, reply.label) for reply in Reply],
        default=Reply.ANSWER.value,
    )
    contains = models.TextField(
        "must contain",
        blank=True,
        help_text="One phrase a line. Names and numbers work best. Put | between wordings that are equally right, "
        "as in: six weeks | 6 weeks",
    )
    never = models.TextField("must not contain", blank=True, help_text="One phrase a line.")
    # The id outlives a deleted document, so that the case fails until the owner has looked at it.
    document = models.ForeignKey(
        Document,
        models.DO_NOTHING,
        db_constraint=False,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="must cite",
    )
    earlier = models.TextField(
        "earlier messages",
        blank=True,
        help_text=f"What the visitor said before the question: one message a line, at most {MOST_EARLIER}.",
    )
    queued_earlier = models.BooleanField(
        "one of them leaves a message for you",
        default=False,
        help_text="A message that the case does not expect fails the whole run.",
    )
    needs_model = models.BooleanField(
        "needs the model",
        default=False,
        help_text="Tick this when search alone cannot pass it. In a run without a model it is then skipped.",
    )
    origin = models.CharField(max_length=60, blank=True, editable=False)  # the turn or question that it was made from

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["origin"], condition=~models.Q(origin=""), name="made_once")]

    def __str__(self) -> str:
        return f"Case {self.pk}"  # the admin's log keeps this for good, so it holds no visitor's words

    def as_spec(self) -> "CaseSpec":
        from evals.cases import CaseSpec  # heavy, and every command loads the models

        return CaseSpec(
            name=f"{NAME_PREFIX}{self.pk}",
            earlier=lines(self.earlier),
            ask=self.question,
            reply=Reply(self.reply),
            contains=lines(self.contains),
            never=lines(self.never),
            cites=str(self.document_id or ""),
            queued_earlier=self.queued_earlier,
            needs_model=self.needs_model,
        )


def lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))
