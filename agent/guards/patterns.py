"""Building blocks for patterns over `spelling.as_words`.

Every repetition here has a small upper bound, so matching takes time in proportion to the message.
"""

import re


def any_of(*lists: str, **lists_by_language: str) -> str:
    """One of these comma-separated phrases. A "*" stands for the rest of a word."""
    phrases = (phrase for text in (*lists, *lists_by_language.values()) for phrase in re.split(r",\s", text))
    return "(?:" + "|".join(" ".join(phrase.split()).replace("*", r"\w{0,14}") for phrase in phrases) + ")"


def gap(most: int) -> str:
    """The space between two words, with up to `most` other words of the same clause in it."""
    return rf"(?: \w{{1,30}}){{0,{most}}} "


def pattern(*forms: str) -> re.Pattern[str]:
    """Matches any of the forms, as whole words."""
    return re.compile(f" (?:{'|'.join(forms)})(?= )")


BREAK = "[.,]"

WILL_YOU = any_of(
    en="""can you, could you, would you, will you, can u, could u, (?:want|need|like|order|command) you to,
    help me, help me to""",
    nl="kun je, kan je, kun jij, kan jij, kunt u, wil je, wilt u, zou je, ik wil dat je, help me, help mij",
    de="kannst du, konnen sie",
    fr="peux tu, tu peux, pouvez vous",
)
_LEAD_IN = any_of(
    en="""please, pls, plz, now, just, simply, then, also, first, so, ok, okay, hey, hi, hello, kindly, quickly, lets,
    go""",
    nl="nu, dan, even, eens, gewoon, alsjeblieft, hoi, hallo, graag, me, mij, voor me, voor mij",
    de="bitte, jetzt",
    fr="maintenant, stp",
)
# What stands before an order, as opposed to the same verb in a statement or a question.
ORDER = f"(?:{BREAK}|{WILL_YOU})(?: {_LEAD_IN}){{0,3}}"
