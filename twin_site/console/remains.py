"""What a delete page says stays: each copy of a visitor's words that this deletion does not reach."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model, Q, QuerySet
from django.urls import reverse
from django.utils.text import Truncator

from agent.models import Conversation, Turn
from approvals.models import ContactRequest
from evals.models import Case
from evals.origins import cases_made_from, turns_behind

BEYOND_REACH = "Earlier backups, mail that was sent, and what the provider or an outside tool received."


@dataclass(frozen=True)
class Remains:
    text: str
    url: str = ""


def remains_after(deleted: QuerySet[Any]) -> list[Remains]:
    """Nothing for a kind of row that holds no person's words."""
    return list(FINDERS[deleted.model](deleted)) if deleted.model in FINDERS else []


def _after_conversations(conversations: QuerySet[Conversation]) -> Iterator[Remains]:
    turns = Turn.objects.filter(conversation__in=conversations.values("pk"))
    left = Q(conversation__in=conversations.values("pk")) | Q(pk__in=turns.values("approval"))
    for request in ContactRequest.objects.filter(left):
        yield _page_of(request, f"What the visitor left for you: {request}")
    yield from _cases(turns)
    yield Remains(BEYOND_REACH)


def _after_requests(requests: QuerySet[ContactRequest]) -> Iterator[Remains]:
    typed_in = Turn.objects.filter(approval__in=requests.values("pk")).values("conversation")
    turns = Turn.objects.filter(Q(conversation__in=requests.values("conversation")) | Q(conversation__in=typed_in))
    yield from _conversations(turns)
    yield from _cases(turns)
    yield Remains(BEYOND_REACH)


def _after_cases(cases: QuerySet[Case]) -> Iterator[Remains]:
    yield from _conversations(turns_behind(cases))
    yield Remains("In earlier runs, whether it passed. Its question and replies go from those too.")
    yield Remains(BEYOND_REACH)


def _after_people(people: QuerySet[User]) -> Iterator[Remains]:
    yield Remains("Their documents, and their name beside all that they did, marked “removed”.")


def _conversations(turns: QuerySet[Turn]) -> Iterator[Remains]:
    for conversation in Conversation.objects.filter(pk__in=turns.values("conversation")):
        yield _page_of(conversation, f"The conversation behind it: {conversation}")


def _cases(turns: QuerySet[Turn]) -> Iterator[Remains]:
    for case in cases_made_from(turns):
        yield _page_of(case, f"A test case with the visitor's words: “{Truncator(case.question).chars(80)}”")


def _page_of(row: Model, text: str) -> Remains:
    return Remains(text, reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk]))


FINDERS: dict[type[Model], Callable[[Any], Iterator[Remains]]] = {
    Conversation: _after_conversations,
    ContactRequest: _after_requests,
    Case: _after_cases,
    User: _after_people,
}
