"""Whether a hyphen at the end of a line belongs to its word ("long-term") or only to the line ("develop-ment")."""

from functools import cache, cached_property
from typing import Any

from knowledge.languages import CODES, table
from knowledge.languages.detection import detect_language

AFTER_OPEN_HYPHEN = {word for code in CODES for word in table(code, "formats")["hyphens"]["after_open_hyphen"]}
SYLLABLE = 3  # a dictionary has many endings of this length as words too, such as "ing"
COMMON = 5e-5  # the share of all text that a true short word has, such as "on" or "end"


class Hyphenation:
    """The document's own spelling decides first, and then the dictionary of its language."""

    def __init__(self, words: list[str]) -> None:
        self.sample, self.words = " ".join(words[:1000]), {word.lower() for word in words}

    @cached_property
    def rules(self) -> dict[str, Any]:
        return table(detect_language(self.sample), "formats")["hyphens"]

    def keeps_hyphen(self, start: str, rest: str) -> bool:
        if f"{start}{rest}".lower() in self.words:
            return False
        if not (start[-1].islower() and rest[0].islower()) or f"{start}-{rest}".lower() in self.words:
            return True
        before, after = start.lower().rpartition("-")[2], rest.lower().partition("-")[0]
        if self._knows(before + after):
            return False
        if "-" in start + rest or len(before) == 1:
            return True
        if self.rules["closed_compounds"]:
            return before[-1] in "aeiou" and after[0] in "aeiou"  # only a hyphen keeps two vowels apart
        if len(after) <= SYLLABLE:
            return self._knows(before) and _dictionary(self.rules["dictionary"]).word_usage_frequency(after) > COMMON
        return self._knows(after) and (len(before) > SYLLABLE or self._knows(before))

    def _knows(self, word: str) -> bool:
        return word in self.words or word in _dictionary(self.rules["dictionary"])


@cache
def _dictionary(name: str) -> Any:
    from spellchecker import SpellChecker

    return SpellChecker(language=name)
