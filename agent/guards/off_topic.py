"""Forms of the chores that people give a general assistant. Questions about the world are left to resemblance."""

from agent.guards.message import BREAK, ORDER, Message, compiled
from agent.guards.spelling import fold

_CHORES = {
    "amusement": [f"{ORDER} (@make|@give) ~4 @amusement"],
    "writing": [f"{ORDER} @make ~5 @piece_of_work", f"{ORDER} @a ~2 (@piece_of_work|@amusement) ~8 @made {BREAK}"],
    "code": [f"{ORDER} (@make|@give)( @lead_in)? @a ~3 @code"],
    "translation": [f"{ORDER} @translate"],
    "homework": [f"{ORDER} @work_on @this ~2 @visitors_text", rf"{ORDER} @solve ~3 \d\w{{0,9}}"],
}
# These two read the text with its marks.
_SUM = r"(@how_much_is|^) ?\d[\d.,]{0,15} ?([+\x2a×x^÷]|/ |@operator) ?\d"
_TEXT_TO_EDIT = r"""(@lead_in |@will_you )?@edit( \w{1,20}){0,5}?( ?:\s| ['"“„«])"""


def hands_over_text(message: Message) -> bool:
    """Whether it opens like 'Translate "I miss you"', where a "you" or "him" in the text is not the owner."""
    found = compiled(_TEXT_TO_EDIT, message.language).match(fold(message.text))
    return found is not None and not compiled(r"\b@third_person\b", message.language).search(found[0])


def chore_rule(message: Message) -> str | None:
    """The kind of chore that the message orders, such as a poem or a translation."""
    if compiled(_SUM, message.language).search(fold(message.text)):
        return "arithmetic"
    return next((name for name, forms in _CHORES.items() if message.has(*forms)), None)
