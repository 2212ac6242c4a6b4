"""A visitor's thumb up or down."""

from uuid import UUID

from django.db import transaction

from agent.conversations.reuse import stop_reusing
from agent.models import Feedback, Turn
from agent.questions.grouping import note_rating
from knowledge.text.sensitive import redact


@transaction.atomic
def rate_turn(*, turn_id: UUID, helpful: bool, comment: str | None = None) -> None:
    """Replaces an earlier rating, and its comment only if one is given. Raises Turn.DoesNotExist."""
    turn = Turn.objects.select_for_update().get(pk=turn_id)
    said = {} if comment is None else {"comment": redact(comment)}
    Feedback.objects.update_or_create(turn=turn, defaults={"helpful": helpful, **said})
    note_rating(turn, helpful=helpful)
    if not helpful:
        stop_reusing(turn)
