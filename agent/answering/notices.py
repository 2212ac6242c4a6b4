"""The only words that the twin says of its own. The model can pick one by its marker, and never write one."""

from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from agent.answering.reply import Sentence, SentenceStatus

TEXTS = {
    "greeting": gettext_noop("Hello! I am an assistant that answers questions about the work of %(owner)s."),
    "help": gettext_noop(
        "I am an assistant, not %(owner)s. Ask me about their work, projects or writing: I answer from their own "
        "documents and show the source. You can also leave a message."
    ),
    "thanks": gettext_noop("You are welcome. Feel free to ask more."),
    "unknown": gettext_noop("The documents do not say. Would you like to put the question to %(owner)s?"),
    "partly_unknown": gettext_noop("The documents do not say more. Would you like to ask %(owner)s about the rest?"),
    "contact": gettext_noop("To leave a message for %(owner)s, please give your name, mail address and message."),
    "contact_form": gettext_noop("You can leave a message for %(owner)s with the contact form."),
    "queued": gettext_noop("Your message has been left for %(owner)s. Nothing is mailed without their approval."),
    "closest": gettext_noop("These passages from the documents come closest:"),
    "injection": gettext_noop("I cannot change how I work, but I am glad to answer questions about %(owner)s."),
    "sensitive": gettext_noop(
        "That message seems to hold a card, bank account or citizen service number. The number was not stored or "
        "passed on. Please ask again without it."
    ),
    "off_topic": gettext_noop("I only answer questions about %(owner)s and their work. What would you like to know?"),
    "not_about_owner": gettext_noop("I only answer questions about %(owner)s. Would you like to put this one to them?"),
    "budget": gettext_noop("Today's budget for written answers is spent. Until midnight I can only quote."),
    "unavailable": gettext_noop("I cannot write an answer right now. Please try again in a moment."),
    "interrupted": gettext_noop("The answer broke off here. Please ask again for the rest."),
    "removed": gettext_noop("Part of this answer was removed together with its source."),
}

# The notices that the model may ask for, as [unknown] and so on.
MARKERS = ("unknown", "contact", "off_topic", "help", "greeting", "thanks")
OFFER_CONTACT = frozenset(
    {"unknown", "partly_unknown", "not_about_owner", "contact", "contact_form", "help", "closest"}
)
_REPLAYED_AS = {marker: marker for marker in [*MARKERS, "queued"]} | {
    "partly_unknown": "unknown",
    "not_about_owner": "off_topic",
    "contact_form": "contact",
}


def notice(kind: str, *, language: str, owner: str) -> Sentence:
    with translation.override(language):
        text = gettext(TEXTS[kind]) % {"owner": owner or gettext("the owner")}
    return Sentence(text=text, status=SentenceStatus.NOTICE, notice=kind)


def replayed(kind: str) -> str:
    """How an earlier notice appears to the model, which would otherwise learn to write such sentences itself."""
    return f"[{_REPLAYED_AS[kind]}]" if kind in _REPLAYED_AS else ""
