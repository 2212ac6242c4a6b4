"""Cuts text into sentences, by the words in every language's `sentences.toml`.

A cut depends only on the text before it and on the one word after it. So a reply that arrives in pieces is cut in
the same places as the whole, which general splitters (they look ahead for closing quotes) do not promise.
"""

import re
from itertools import pairwise

from knowledge.languages import words

LONGEST_WORD = 40

STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]*_]*+(?=[^\S\n]++(\S+))|\n")
WORD_BEFORE = re.compile(r"[\w.'’]*$")
DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")
FIRST_WORD = re.compile(r"[^\W_]+\.?")


def sentence_ends(text: str) -> list[int]:
    """The offsets just past each sentence that something follows. A line break always ends one."""
    ends = [0]
    for stop in STOP.finditer(text):
        if stop[0] == "\n" or _ends_sentence(text, stop, start=ends[-1]):
            ends.append(stop.end())
    return ends[1:]


def split_sentences(text: str) -> list[str]:
    cuts = [0, *sentence_ends(text), len(text)]
    return [sentence for start, end in pairwise(cuts) if (sentence := text[start:end].strip())]


def _ends_sentence(text: str, stop: re.Match[str], *, start: int) -> bool:
    found = FIRST_WORD.search(stop[1])
    following = found[0] if found else ""
    if stop[0] != ".":
        return not following[:1].islower()
    before = WORD_BEFORE.search(text, max(start, stop.start() - LONGEST_WORD), stop.start())
    word = before[0] if before else ""
    if word.lower() in words("sentences", "leading_abbreviations") and not (word.isupper() or word == "ms"):
        return False
    if word.isdigit() and len(word) <= 2:
        earlier = text[max(start, stop.start() - LONGEST_WORD) : stop.start() - len(word)].lower().split()
        if stop.start() - start <= 4 or _is_ordinal("".join(earlier[-1:]), following.lower().rstrip(".")):
            return False  # the number of a list item, or "am 3. Mai"
    is_initial = len(word) == 1 and word.isalpha()
    if is_initial and following.lower() in words("language", "name_particles"):
        return False
    if is_initial or word.lower() in words("sentences", "abbreviations") or DOTTED.fullmatch(word):
        return following[:1].isupper() and following.lower() in words("sentences", "openers")
    return not following[:1].islower() or stop[1].startswith("[")


def _is_ordinal(before: str, after: str) -> bool:
    return before in words("sentences", "before_ordinal") or after in words("sentences", "after_ordinal")
