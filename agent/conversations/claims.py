"""One turn at a time in a conversation, across workers and nodes.

A claim lasts a few seconds, and the worker that holds it renews it, so it ends soon after that worker does. All of a
worker's claims are renewed in one statement, and a quick turn ends before it needs that.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Q
from django.utils import timezone

from agent.database import database_step
from agent.models import Conversation

MOST_TURNS = 40
CLAIM_SECONDS = 5
RENEW_SECONDS = 1
LOOK_SECONDS = 0.2
WRAP_UP_SECONDS = 60  # beyond the provider's time, for the checker and the database


class NoSuchConversation(Exception):
    pass


class ConversationBusy(Exception):
    pass


class ConversationFull(Exception):
    pass


@dataclass(frozen=True)
class Held:
    conversation: UUID
    since: float


_held: dict[UUID, Held] = {}  # by turn


def claim_new(conversation_id: UUID | None = None) -> Conversation:
    """Under the client's id if it chose one. If that one exists by now, it is claimed like any other."""
    if conversation_id is None:
        return Conversation.objects.create(busy_until=_claim_end())
    conversation, is_new = Conversation.objects.get_or_create(pk=conversation_id, defaults={"busy_until": _claim_end()})
    return conversation if is_new else claim(conversation_id)


def claim(conversation_id: UUID) -> Conversation:
    now = timezone.now()
    this = Conversation.objects.filter(pk=conversation_id)
    idle = this.filter(Q(busy_until=None) | Q(busy_until__lt=now), turn_count__lt=MOST_TURNS)
    claimed = idle.update(busy_until=_claim_end(), active_at=now)
    if not (conversation := this.first()):
        raise NoSuchConversation
    if not claimed:
        raise ConversationFull if conversation.turn_count >= MOST_TURNS else ConversationBusy
    return conversation


def is_answering(conversation: Conversation) -> bool:
    return conversation.busy_until is not None and conversation.busy_until >= timezone.now()


def outwait_dead_claim(conversation_id: UUID) -> bool:
    """Watches another's claim. True once it has run out, and False as soon as a living turn is seen to hold it."""
    if any(held.conversation == conversation_id for held in _held.copy().values()):
        return False
    first = _claimed_until(conversation_id)
    for _ in range(round(CLAIM_SECONDS / LOOK_SECONDS) + 1):
        time.sleep(LOOK_SECONDS)
        if first is None or _claimed_until(conversation_id) != first:
            break
        if first < timezone.now():
            return True
    return first is None


def hold(*, turn: UUID, conversation: UUID) -> None:
    _held[turn] = Held(conversation, time.monotonic())


def let_go(turn: UUID) -> None:
    _held.pop(turn, None)


def release(conversation_id: UUID) -> None:
    with suppress(DatabaseError), database_step():  # without a database, the claim runs out by itself
        Conversation.objects.filter(pk=conversation_id).update(busy_until=None)


def keep_claims() -> None:
    """Runs in a thread of each web worker."""
    while True:
        time.sleep(RENEW_SECONDS)
        renew_claims()


def renew_claims() -> None:
    now, due = time.monotonic(), []
    for turn, held in _held.copy().items():
        if now - held.since > settings.TWIN_TURN_SECONDS + WRAP_UP_SECONDS:
            let_go(turn)
        elif now - held.since >= RENEW_SECONDS:
            due.append(held.conversation)
    if due:
        with suppress(DatabaseError), database_step():
            Conversation.objects.filter(pk__in=due, busy_until__isnull=False).update(busy_until=_claim_end())


def _claim_end() -> datetime:
    return timezone.now() + timedelta(seconds=CLAIM_SECONDS)


def _claimed_until(conversation_id: UUID) -> datetime | None:
    with database_step():
        return Conversation.objects.filter(pk=conversation_id).values_list("busy_until", flat=True).first()
