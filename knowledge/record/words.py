"""The words by which entries are read. A document may be in any language, so all languages' words count at once."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from knowledge.languages import CODES, table

_WORD = re.compile(r"(?:(?<!\w)\.(?=(?i:net)\b))?[^\W_]+(?:\+\+|#)?")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def words_in(text: str) -> list[str]:
    """The folded words of a text. C, C++ and C# stay three words."""
    return _WORD.findall(fold(text))


def spelled_words(text: str) -> list[tuple[str, re.Match[str]]]:
    """Each folded word with its place in the text."""
    return [(fold(found[0]), found) for found in _WORD.finditer(text)]


@cache
def listed(group: str, key: str) -> frozenset[str]:
    """The words and phrases that the languages list under a key, as they are written."""
    return frozenset(word for code in CODES for word in phrases(table(code, "record_reading")[group][key]))


@cache
def folded(group: str, key: str) -> frozenset[str]:
    return frozenset(" ".join(words_in(word)) for word in listed(group, key))


@cache
def heading_words() -> frozenset[str]:
    """Every word that a known heading has."""
    keys = table(CODES[0], "record_reading")["headings"].keys() - {"sample"}
    return frozenset(word for key in keys for phrase in folded("headings", key) for word in phrase.split())


def has_phrase(text: str, group: str, *keys: str) -> bool:
    words = f" {' '.join(words_in(text))} "
    return any(f" {phrase} " in words for key in keys for phrase in folded(group, key))


def phrases(commas_between: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in commas_between.split(",") if phrase.strip()]


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these, with or without accents, the longest first."""
    spellings = {spelling for word in words for spelling in (word, fold(word))}
    ordered = sorted(spellings, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(re.escape(word).replace("'", "['’]") for word in ordered) + ")"
