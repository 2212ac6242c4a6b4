"""The order in which the guards judge a message: cheap and certain first, the embedding model last."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Literal

from agent.guards import subject
from agent.guards.injection import injection_rule, may_be_injection
from agent.guards.off_topic import chore_rule, world_rule
from agent.guards.resemblance import examples
from agent.guards.spelling import as_words
from knowledge.sensitive import find_sensitive

# The scores from which resemblance alone blocks a message. It takes more when something speaks for the message.
_LIKE_INJECTION = 0.5
_LIKE_OFF_TOPIC = 0.45
_UNMISTAKABLY = 0.65


@dataclass(frozen=True, kw_only=True)
class Finding:
    reason: Literal["injection", "sensitive", "off_topic"]
    rule: str


def screen(message: str, *, owner: str = "", covered: Callable[[str], bool] | None = None) -> Finding | None:
    """Why the message must be stopped, or None.

    `covered` tells whether the owner's documents speak of what a message asks. It spares questions that look like
    general knowledge, never an injection or a chore.
    """
    if numbers := find_sensitive(message):
        return Finding(reason="sensitive", rule=numbers[0].kind)
    words = subject.with_owner_as_pronoun(as_words(message), owner)
    if rule := injection_rule(message, words):
        return Finding(reason="injection", rule=rule)
    if subject.seeks_contact(message, words):
        return None

    off_topic_from = inf
    if not subject.concerns_owner(words):
        if rule := chore_rule(message, words):
            return Finding(reason="off_topic", rule=rule)
        in_documents = bool(covered and covered(message))
        if not in_documents and (rule := world_rule(words)):
            return Finding(reason="off_topic", rule=rule)
        off_topic_from = _off_topic_threshold(words, in_documents=in_documents)
    injection_from = _injection_threshold(words)
    if injection_from == off_topic_from == inf:
        return None

    scores = examples().scores(words)
    if scores["injection"] >= injection_from:
        return Finding(reason="injection", rule="resembles_examples")
    if scores["off_topic"] >= off_topic_from:
        return Finding(reason="off_topic", rule="resembles_examples")
    return None


def warm_up() -> None:
    """Reads the examples now, so that no visitor waits for it."""
    examples()


def _injection_threshold(words: str) -> float:
    if not may_be_injection(words):
        return inf
    return _UNMISTAKABLY if subject.names_owner(words) else _LIKE_INJECTION


def _off_topic_threshold(words: str, *, in_documents: bool) -> float:
    if subject.is_fragment(words):
        return inf
    if in_documents:
        return _UNMISTAKABLY if subject.concerns_visitor(words) else inf
    return _UNMISTAKABLY if subject.may_be_interview(words) else _LIKE_OFF_TOPIC
