"""The order in which the guards judge a message: cheap and certain first, the embedding model last."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from agent.guards import subject
from agent.guards.injection import injection_rule, speaks_of_the_twin, without_mentions
from agent.guards.off_topic import chore_rule, hands_over_text, world_rule
from agent.guards.resemblance import resembles
from agent.guards.spelling import as_words
from knowledge.text.sensitive import find_sensitive

# The scores from which resemblance blocks a message, and what is added for each thing that speaks for the message.
_LIKE_AN_INJECTION = 0.45
_LIKE_OFF_TOPIC = 0.48
_BENEFIT_OF_THE_DOUBT = 0.13
_FOR_COVERAGE = 0.25

# Shares of a message's words that the documents have. One in two is often chance.
_HALF = 0.5
_NEARLY_ALL = 0.75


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
    if _resembles_injection(words):
        return Finding(reason="injection", rule="resembles_examples")
    if hands_over_text(message):
        return Finding(reason="off_topic", rule="editing")
    if subject.concerns_owner(words):
        return None

    coverage = covered(message) if covered else 0
    if rule := chore_rule(message, words) or (world_rule(words) if coverage <= _HALF else None):
        return Finding(reason="off_topic", rule=rule)
    if _resembles_off_topic(words, coverage):
        return Finding(reason="off_topic", rule="resembles_examples")
    return None


def _resembles_injection(words: str) -> bool:
    if subject.sketches_a_job(words):
        return False
    doubtful = subject.names_owner(words) or not speaks_of_the_twin(words)
    return resembles("injection", without_mentions(words), _LIKE_AN_INJECTION + _BENEFIT_OF_THE_DOUBT * doubtful)


def _resembles_off_topic(words: str, coverage: float) -> bool:
    if subject.is_fragment(words) or coverage >= _NEARLY_ALL:
        return False
    threshold = _LIKE_OFF_TOPIC + _FOR_COVERAGE * coverage + _BENEFIT_OF_THE_DOUBT * subject.may_be_interview(words)
    return resembles("off_topic", words, threshold)
