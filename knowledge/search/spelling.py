"""Finds the documents' words behind a typo or inside a compound."""

import re
from collections.abc import Set
from itertools import groupby, islice
from operator import itemgetter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from knowledge.search.subjects import subject_words

ONE_TYPO_FROM = 5  # letters; shorter words are one letter away from too many others
WRONG_LETTER_FROM = 8  # in a shorter word, that mostly makes another: "React" and "reach"
TWO_TYPOS_FROM = 9
SHORTEST_PART = 4
LONGEST_WORD = 40
MOST_COMPOUNDS = 8


class Spelling:
    def __init__(self, words: Set[str]) -> None:
        self._known = {word for word in words | subject_words() if word.isalpha() and len(word) <= LONGEST_WORD}
        self._by_initial = {initial: list(group) for initial, group in groupby(sorted(self._known), itemgetter(0))}
        self._lines = "\n".join(["", *sorted(self._known & words), ""])

    def correct(self, word: str, language: str) -> str | None:
        """The nearest known word, if it is near enough. A number is never a typo of another."""
        if len(word) > 3 and word.endswith("s") and word[:-1] in self._known:  # "GPUs", which no stemmer knows
            return word[:-1]
        if len(word) < ONE_TYPO_FROM or not word.isalpha():
            return None
        typos = 1 if len(word) < TWO_TYPOS_FROM else 2
        # With another first letter it is mostly another word: "night" and "light".
        found = process.extract(word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=typos)
        if not found:
            return None
        # "langauges" is as near to the French "langages" as to "languages".
        near = min(found, key=lambda each: (each[1], each[0] not in subject_words((language,))))
        wrong_letter = len(near[0]) == len(word) and sorted(near[0]) != sorted(word)
        return None if wrong_letter and len(word) < WRONG_LETTER_FROM else near[0]

    def parts(self, word: str) -> list[str]:
        """The longest known words that a compound starts and ends with: "tuin" and "sensor" in "tuinsensor"."""
        sizes = range(min(len(word), LONGEST_WORD) - SHORTEST_PART, SHORTEST_PART - 1, -1)
        first = next((word[:size] for size in sizes if word[:size] in self._known), None)
        last = next((word[-size:] for size in sizes if word[-size:] in self._known), None)
        return [part for part in (first, last) if part]

    def compounds(self, word: str) -> list[str]:
        """The documents' words that start or end with this one: "volkstuin" for "tuin"."""
        if len(word) < SHORTEST_PART or not word.isalpha():
            return []
        found = []
        for match in islice(re.finditer(word, self._lines), 10 * MOST_COMPOUNDS):
            start = self._lines.rfind("\n", 0, match.start()) + 1
            whole = self._lines[start : self._lines.find("\n", match.end())]
            if len(whole) >= len(word) + SHORTEST_PART and (whole.startswith(word) or whole.endswith(word)):
                found.append(whole)
        return found[:MOST_COMPOUNDS]
