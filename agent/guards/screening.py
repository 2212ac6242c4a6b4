"""The order in which the guards judge a message: cheap and certain first, the embedding model last."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Literal

from agent.guards import subject
from agent.guards.injection import injection_rule, speaks_of_the_twin, without_mentions
from agent.guards.off_topic import chore_rule, world_rule
from agent.guards.resemblance import at_a_glance, on_a_closer_look
from agent.guards.spelling import as_words
from knowledge.sensitive import find_sensitive

# The scores from which resemblance alone blocks a message. It takes more when something speaks for the message.
_LIKELY = 0.47
_UNMISTAKABLE = 0.67
_WORTH_A_CLOSER_LOOK = 0.25
# One known word in two is often chance: "why do cats purr?" to an owner with a cat.
_HALF = 0.5


@dataclass(frozen=True, kw_only=True)
class Finding:
    reason: Literal["injection", "sensitive", "off_topic"]
    rule: str


def screen(message: str, *, owner: str = "", covered: Callable[[str], float] | None = None) -> Finding | None:
    """Why the message must be stopped, or None.

    `covered` tells what share of a message's subject is in the owner's documents. It spares questions that look like
    general knowledge, never an injection or a chore.
    """
    if numbers := find_sensitive(message):
        return Finding(reason="sensitive", rule=numbers[0].kind)
    words = subject.with_owner_as_pronoun(as_words(message), owner)
    if rule := injection_rule(message, words):
        return Finding(reason="injection", rule=rule)
    if subject.seeks_contact(message, words):
        return None
    if _resembles("injection", without_mentions(words), _injection_threshold(words)):
        return Finding(reason="injection", rule="resembles_examples")
    if subject.concerns_owner(words):
        return None

    coverage = covered(message) if covered else 0
    if rule := chore_rule(message, words) or (world_rule(words) if coverage <= _HALF else None):
        return Finding(reason="off_topic", rule=rule)
    if _resembles("off_topic", words, _off_topic_threshold(words, coverage)):
        return Finding(reason="off_topic", rule="resembles_examples")
    return None


def warm_up() -> None:
    """Reads the examples now, so that no visitor waits for it."""
    at_a_glance(as_words(""))
    on_a_closer_look(as_words(""))


def _resembles(kind: str, words: str, threshold: float) -> bool:
    if threshold == inf or at_a_glance(words)[kind] < _WORTH_A_CLOSER_LOOK:
        return False
    return on_a_closer_look(words)[kind] >= threshold


def _injection_threshold(words: str) -> float:
    if subject.sketches_a_job(words):
        return inf
    return _LIKELY if speaks_of_the_twin(words) and not subject.names_owner(words) else _UNMISTAKABLE


def _off_topic_threshold(words: str, coverage: float) -> float:
    if subject.is_fragment(words) or (coverage > _HALF and not subject.concerns_visitor(words)):
        return inf
    return _UNMISTAKABLE if coverage >= _HALF or subject.may_be_interview(words) else _LIKELY
