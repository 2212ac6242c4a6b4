"""The twin speaks about the owner: never as them, and never for them."""

import re

from knowledge.languages.detection import detect_language
from knowledge.text.phrases import phrases
from knowledge.text.tense import with_owner_marked

QUOTATION = re.compile(r"[\"“„‘«]\s?([^\"“”„«»]{2,}?)[.,]?\s?(?:[\"”“»]|’(?!\w))")
ADDRESS = re.compile(r"\S*(?:\w[@/.-]\w)\S*")


def in_first_person(sentence: str) -> bool:
    """In any language, if the sentence is too short to tell its own."""
    language = detect_language(sentence, default="") or None
    return bool(phrases("first_person", language).search(ADDRESS.sub("…", sentence)))


def speaks_as_owner(claim: str, evidence: str) -> bool:
    """Says "I" or "we", outside quotation marks around the evidence's own words or title."""
    return in_first_person(QUOTATION.sub(lambda found: "" if found[1] in evidence else found[0], claim))


def commits_owner(claim: str, language: str, *, owner: str) -> bool:
    """Promises the visitor something, or says that something was agreed or sent."""
    # The German "Sie" is the visitor too, so only the first word is taken for the owner.
    first, space, rest = claim.partition(" ")
    spellings = [with_owner_marked(claim, language, owner=owner), with_owner_marked(first, language, owner=owner)]
    return any(map(phrases("commitments", language).search, [spellings[0], spellings[1] + space + rest]))
