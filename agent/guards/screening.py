"""The order in which the guards judge a message: cheap and certain first, the embedding model last."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from agent.guards import resemblance, subject
from agent.guards.injection import injection_rule, speaks_of_the_twin, without_mentions
from agent.guards.message import Message
from agent.guards.off_topic import chore_rule, hands_over_text
from agent.guards.resemblance import resembles
from knowledge.languages import DEFAULT
from knowledge.languages.detection import lacks_folder
from knowledge.text.sensitive import find_sensitive

# The scores from which resemblance blocks a message, and what is added for each thing that speaks for the message.
_LIKE_AN_INJECTION = 0.45
_LIKE_OFF_TOPIC = 0.48
_BENEFIT_OF_THE_DOUBT = 0.13
_FOR_COVERAGE = 0.25

_NEARLY_ALL = 0.75  # of a message's words are in the documents. One in two is often chance.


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
    read = Message.read(message, owner)
    if rule := injection_rule(read):
        return Finding(reason="injection", rule=rule)
    if subject.seeks_contact(read) or lacks_folder(message):  # without its words, nothing could speak for a message
        return None
    if _resembles_injection(read):
        return Finding(reason="injection", rule="resembles_examples")
    if hands_over_text(read) and not subject.advertises_a_job(read):
        return Finding(reason="off_topic", rule="editing")
    if subject.concerns_owner(read):
        return None
    if rule := chore_rule(read):
        return Finding(reason="off_topic", rule=rule)
    if _resembles_off_topic(read, covered(message) if covered else 0):
        return Finding(reason="off_topic", rule="resembles_examples")
    return None


def warm_up() -> None:
    """Reads the examples, the language detector and the English forms now, so that no visitor waits for it."""
    resemblance.warm_up()
    screen(resemblance.read_examples("off_topic", DEFAULT)[0])


def _resembles_injection(message: Message) -> bool:
    if subject.sketches_a_job(message):
        return False
    doubtful = subject.names_owner(message) or not speaks_of_the_twin(message)
    threshold = _LIKE_AN_INJECTION + _BENEFIT_OF_THE_DOUBT * doubtful
    return resembles("injection", without_mentions(message), threshold)


def _resembles_off_topic(message: Message, coverage: float) -> bool:
    if subject.is_fragment(message) or coverage >= _NEARLY_ALL:
        return False
    threshold = _LIKE_OFF_TOPIC + _FOR_COVERAGE * coverage + _BENEFIT_OF_THE_DOUBT * subject.may_be_interview(message)
    return resembles("off_topic", message, threshold)
