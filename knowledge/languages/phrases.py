"""Turns a folder's lists of phrases into regular expressions. docs/languages.md describes how they are written."""

import re
from collections.abc import Sequence

from knowledge.languages import CODES, table

_GROUP = re.compile(r"\((?!\?)")
_REFERENCE = re.compile(r"@(\w+)")


def each_of(subject: str, key: str, languages: Sequence[str] = CODES) -> list[str]:
    """An expression for each phrase that these languages list under the key."""
    return list(dict.fromkeys(phrase for language in languages for phrase in _phrases(subject, key, language)))


def any_of(subject: str, key: str, languages: Sequence[str] = CODES) -> str:
    """One expression for them all. An empty list matches nothing."""
    return f"(?:{'|'.join(each_of(subject, key, languages)) or '(?!)'})"


def _phrases(subject: str, key: str, language: str) -> list[str]:
    written = _GROUP.sub("(?:", " ".join(table(language, subject)[key].split())).replace("*", r"\w{0,14}")
    return [
        _REFERENCE.sub(lambda found: any_of(subject, found[1], [language]), phrase)
        for phrase in written.split(", ")
        if phrase
    ]
