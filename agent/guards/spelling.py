"""Brings a message to one spelling, so that patterns need not know the ways to disguise a word."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz.distance import OSA

BREAKS = (".", ",")

_LOOK_ALIKES = str.maketrans("аеорсухіѕјԁкмтнвοαειρτυνκı’‘ʼ", "aeopcyxisjdkmthboaeiptuvki'''")
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_INVISIBLE = ("Cf", "Mn", "Me")
# "i g n o r e" and "i.g.n.o.r.e": letters with one and the same mark between them.
_SPACED_WORD = re.compile(r"(?<![\w'])[a-z]([ ._*/-])[a-z](?:\1[a-z])*(?![\w'])")
_TOKEN = re.compile(r"(?P<word>[^\W_]+)|(?P<stop>[.!?:;](?!\w)|\n)|,(?!\d)|\s[-–—]\s|[—()\[\]{}<>]")
_ELIDED_BEFORE_NAME = re.compile(r"['’](?=[A-ZÀ-Þ][a-zß-ÿ])")  # "d'Anna"
_LONG_WORD = re.compile(r"[a-z]{7,}")
_NOT_A_LETTER = re.compile(r"[^a-z]+")


def fold(text: str) -> str:
    """Lower case, without accents, invisible characters, wide forms or letters that only look Latin."""
    if text.isascii():
        return text.lower()
    # No Latin ligature is longer than three letters; some others unfold to eighteen.
    letters = "".join(unicodedata.normalize("NFKD", character)[:3] for character in text)
    visible = "".join(letter for letter in letters if unicodedata.category(letter) not in _INVISIBLE)
    return visible.casefold().translate(_LOOK_ALIKES)


def as_words(text: str) -> str:
    """Words, "." around sentences and "," between clauses: "No, DON'T go!" becomes " . no , dont go . "."""
    folded = fold(_ELIDED_BEFORE_NAME.sub(" ", text))
    joined = _SPACED_WORD.sub(lambda word: word[0].replace(word[1], ""), folded).replace("'", "")
    tokens = ["."]
    for token in _TOKEN.finditer(f"{joined}\n"):
        if token["word"]:
            tokens.append(token["word"])
        elif tokens[-1] not in BREAKS:
            tokens.append("." if token["stop"] else ",")
        elif token["stop"]:
            tokens[-1] = "."
    return f" {' '.join(tokens)} "


def without_typos(words: str, known: Sequence[str]) -> str:
    """Each long word that is one slip away from a known one becomes that word."""

    def mend(word: re.Match[str]) -> str:
        return next((right for right in known if OSA.distance(word[0], right, score_cutoff=1) <= 1), word[0])

    return _LONG_WORD.sub(mend, words)


def as_letters(words: str) -> str:
    """Only the letters, with digits read as the letters they resemble: "1gn ore" becomes "ignore"."""
    return _NOT_A_LETTER.sub("", words.translate(_DIGITS_AS_LETTERS))
