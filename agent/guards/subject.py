"""Signs that a message is about the owner, who may be "she", "he", a name or, as in an interview, "you"."""

import re

from agent.guards.message import BREAK, Message

_EMAIL_OR_PHONE = re.compile(r"\w@\w[\w-]{0,62}\.\w|(?<![\w.,])[+0]\d(?:[ ()-]{0,2}\d){8}")
_LIST_ITEM = re.compile(r"^[^\S\n]{0,8}[-*•·▪●✓✔–] ?\w", re.MULTILINE)
_ITEMS_OF_AN_ADVERTISEMENT = 3


def names_owner(message: Message) -> bool:
    return message.has("@can_she") or (message.has("@third_person") and not message.has("@someone_else"))


def concerns_owner(message: Message) -> bool:
    """True for "what does she cook?" and "what do you cook?", but not for "can you cook up a story?"."""
    return (
        names_owner(message)
        or message.without(f"({BREAK}|@lead_in) @will_you", "@anyone").has("@second_person")
        or message.without("@my @work").has("@work", "@need ~2 @professional", "@appointment")
        or advertises_a_job(message)
    )


def may_be_interview(message: Message) -> bool:
    """Whether it says "you" at all: "can you explain ...?" may come from an interviewer or from a pupil."""
    return message.has("@second_person")


def is_fragment(message: Message) -> bool:
    """Whether it leans on the conversation, as "Kubernetes?" and "what about Lisbon" do."""
    return len(message) <= 2 or message.opens_with("@follow_up")


def seeks_contact(message: Message) -> bool:
    return bool(_EMAIL_OR_PHONE.search(message.text)) or message.has("@contact")


def advertises_a_job(message: Message) -> bool:
    """By its words, or by a list such as one of requirements."""
    return message.has("@job_advertisement") or len(_LIST_ITEM.findall(message.text)) >= _ITEMS_OF_AN_ADVERTISEMENT


def sketches_a_job(message: Message) -> bool:
    """Whether the message is a job advertisement, or an interviewer's "... What would you do?"."""
    return advertises_a_job(message) or message.has("@asks_about_practice", f"{BREAK} @what_would_you")
