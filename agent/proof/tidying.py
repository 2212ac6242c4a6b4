"""Takes from a model's text what is no part of its answer. What is left is checked, and shown unchanged."""

import re
from functools import cache

from knowledge.text.phrases import phrases
from knowledge.text.qualifiers import CLOSING_MARKS

BULLET = re.compile(r"(?:[-*+•–]|\d{1,2}[.)])\s+")
HEADING = re.compile(r"#{1,6}\s.*|(\*\*|__)[^*_]+[^.!?]\1:?|[-*_=]{3,}")
MARKDOWN = re.compile(r"^>\s*|\*\*|`|(?<![\w*])(?:\*(?=\w)|__)|(?<=[\w.!?])(?:\*|__)(?![\w*])")
LINK = re.compile(r"\[([^\[\]]+)\]\(\S+\)")
SOURCE = r"(?:cite|citation|source|passage|doc|document|ref)s?"
TAG = re.compile(
    r"[<(]/?(?:antml:)?(?:cite|citation|source|ref|sup|answer)\b[^<>]*>|【[^】]*】|\[\^\w+\]"
    rf"|\s*[\[(](?:{SOURCE}:[^\])]*|(?:{SOURCE}[\s_#]*\d[\d\s,;&and-]*)+)[\])]",
    re.IGNORECASE,
)
NUMBERED = r"(?:\[\d{1,3}(?:[,–-] ?\d{1,3})*\][ ,]*?)+"
FEWEST_WORDS = 3


def tidied(text: str) -> str:
    """Without Markdown, citation tags, and an opening such as "Yes," or "According to the documents,"."""
    text = text.strip()
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    text = TAG.sub("", MARKDOWN.sub("", LINK.sub(r"\1", text)))
    text = " ".join(_references().sub("", text).split())
    bare = _asides().sub("", text)
    if bare != text and bare.partition(" ")[0].islower():
        return bare[0].upper() + bare[1:]
    return bare


def without_lead_in(sentence: str) -> str:
    """A lead-in without a comma, as in "Volgens haar cv werkt ze…", cannot be cut from what is shown."""
    return _lead_in().sub("", sentence, count=1)


def is_heading(text: str) -> bool:
    return bool(HEADING.fullmatch(text.strip()))


def is_fragment(sentence: str, *, is_item: bool) -> bool:
    """An item needs no full stop. Nor does a longer sentence, since a model may forget its last one."""
    words = sentence.split()
    is_closed = sentence.rstrip(")").endswith(CLOSING_MARKS)
    if is_item:
        return len(words) < FEWEST_WORDS - is_closed
    return len(words) < (2 if is_closed else 2 * FEWEST_WORDS) or sentence.startswith((",", ";", ".", "…", ")"))


@cache
def _references() -> re.Pattern[str]:
    """A number in brackets is a reference where a clause ends. In "mentored [40] apprentices" it is a claim."""
    ends_clause = rf"(?=\s*(?:[.,;:!?]|$|{phrases('conjunctions').pattern}))"
    return re.compile(rf"\s*{NUMBERED}{ends_clause}|(?:^|(?<=[.,;:!?]))\s*{NUMBERED}", re.IGNORECASE)


def _attribution() -> str:
    before, source = phrases("before_source").pattern, phrases("sources").pattern
    return rf"{before}\s{source}"


@cache
def _lead_in() -> re.Pattern[str]:
    return re.compile(rf"^(?:{_attribution()}|{phrases('connectives').pattern},)\s", re.IGNORECASE)


@cache
def _asides() -> re.Pattern[str]:
    says_that = rf"{phrases('sources').pattern}\s{phrases('after_source').pattern}"
    opening = rf"(?:(?:{phrases('interjections').pattern}|{_attribution()})\s?[,:!]\s+|{says_that}\s*)+"
    return re.compile(rf"^{opening}(?=\S)|,\s{_attribution()}(?=\.?$)", re.IGNORECASE)
