"""The order in which the guards judge a message: cheap and certain first, the embedding model last."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from agent.guards import subject
from agent.guards.injection import injection_rule, may_be_injection
from agent.guards.off_topic import brings_own_person, chore_rule, world_rule
from agent.guards.resemblance import examples
from agent.guards.spelling import as_words
from knowledge.sensitive import find_sensitive

# The score from which resemblance alone blocks a message. An interviewer says "you", so that gets more room.
_RESEMBLES = 0.55
_RESEMBLES_DESPITE_YOU = 0.7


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
    spelled = as_words(message)
    words = subject.with_owner_as_pronoun(spelled, owner)
    if rule := injection_rule(message, words):
        return Finding(reason="injection", rule=rule)
    if subject.seeks_contact(message, words) or (subject.names_owner(words) and not brings_own_person(words)):
        return None

    may_inject = may_be_injection(words) and not subject.sketches_a_job(words)
    may_stray = not subject.addresses_owner(words) and not subject.concerns_work(words)
    if may_stray and (rule := chore_rule(words)):
        return Finding(reason="off_topic", rule=rule)
    may_stray = may_stray and not (covered and covered(message))
    if may_stray and (rule := world_rule(message, words)):
        return Finding(reason="off_topic", rule=rule)
    return _by_resemblance(words, may_inject=may_inject, may_stray=may_stray)


def warm_up() -> None:
    """Reads the examples now, so that no visitor waits for it."""
    examples()


def _by_resemblance(words: str, *, may_inject: bool, may_stray: bool) -> Finding | None:
    if not may_inject and not may_stray:
        return None
    scores = examples().scores(words)
    if may_inject and scores["injection"] >= _RESEMBLES:
        return Finding(reason="injection", rule="resembles_examples")
    if may_stray and scores["off_topic"] >= (_RESEMBLES_DESPITE_YOU if subject.says_you(words) else _RESEMBLES):
        return Finding(reason="off_topic", rule="resembles_examples")
    return None
