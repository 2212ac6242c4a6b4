"""The neighbours that a sentence cannot be read without. Cut from them, the owner's own words can say the opposite."""

import re
from collections.abc import Sequence

LEANS_BACK = re.compile(
    r"(?:It|Its|That|This|These|Those|They|He|She|His|Her|But|So|Then|Die|Dat|Dit|Deze|Daar\w*|Hij|Zij|Ze|Maar|Toen)\b"
)
DENIES_THE_LAST = re.compile(
    r"(?:(?:But|However,|Maar) )?(?:that|this|none of (?:that|this)|dat|dit)\b.{0,25}?"
    r"\b(?:(?:not|n['’]t|never|no longer) (?:true|so|the case|happen\w*)|false|untrue|a lie|made up|(?:is|was) wrong"
    r"|(?:niet|niet meer|nooit) (?:waar|zo|gebeurd)|(?:klopt|geldt) niet|onjuist|onwaar|verzonnen)\b",
    re.IGNORECASE,
)
NEGATION = re.compile(r"\b(?:not|never|no|without|avoid|lack|niet|nooit|geen|zonder)\b|n['’]t\b", re.IGNORECASE)
CLOSING_MARKS = (".", "!", "?", "…", '"', "'", "”", "’", ")")


def is_lead_in(sentence: str) -> bool:
    return sentence.endswith(":")


def needs_lead_in(sentence: str, lead_in: str) -> bool:
    """An item does, and so does all that follows "Things I have never done:"."""
    is_item = sentence[0].islower() or not sentence.endswith(CLOSING_MARKS)
    return is_lead_in(lead_in) and (is_item or bool(NEGATION.search(lead_in)))


def is_denied(sentences: Sequence[str], position: int) -> bool:
    return position + 1 < len(sentences) and bool(DENIES_THE_LAST.match(sentences[position + 1]))


def with_qualifiers(sentences: Sequence[str], position: int) -> range:
    """The shortest run of a passage in which this sentence keeps its meaning."""
    start = position - 1 if position and LEANS_BACK.match(sentences[position]) else position
    lead_in = next((earlier for earlier in reversed(range(position)) if is_lead_in(sentences[earlier])), None)
    if lead_in is not None and needs_lead_in(sentences[position], sentences[lead_in]):
        start = lead_in
    return range(start, position + 1 + is_denied(sentences, position))
