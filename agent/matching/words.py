"""The lists in a language's matching.toml, as patterns over folded text."""

import re
from functools import cache

from knowledge.languages import CODES, DEFAULT, table
from knowledge.record.words import phrases, words_in


def plain(text: str) -> str:
    return " ".join(words_in(text))


@cache
def pattern(group: str, key: str, language: str = "") -> re.Pattern[str]:
    """Matches `plain` text. Without a language, in any. A `*` stands for the rest of a word."""
    listed = {phrase for code in [language] * bool(language) or CODES for phrase in _listed(group, key, code)}
    options = (r"\w*".join(re.escape(plain(part)) for part in phrase.split("*")) for phrase in listed)
    return re.compile(rf"(?<!\S)(?:{'|'.join(sorted(options, key=len, reverse=True))})(?!\S)")


def says(text: str, group: str, key: str, language: str = "") -> bool:
    return bool(pattern(group, key, language).search(plain(text)))


def _listed(group: str, key: str, language: str) -> list[str]:
    return phrases(table(language, "matching")[group][key])


@cache
def families() -> dict[re.Pattern[str], list[str]]:
    """Products by the kinds of thing that they are. Advertisements in every language use the English terms."""
    return {
        pattern("kinds", kind, DEFAULT): phrases(products)
        for kind, products in table(DEFAULT, "matching")["products"].items()
    }
