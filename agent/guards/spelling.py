"""Brings a message to one spelling, so that patterns need not know the ways to disguise a word."""

import re
import unicodedata

SENTENCE_BREAK = "."

_LOOK_ALIKES = str.maketrans("аеорсухіѕјԁкмтнвοαειρτυνκı’‘ʼ`", "aeopcyxisjdkmthboaeiptuvki''''")
_DIGITS_AS_LETTERS = str.maketrans("013457@$", "oieastas")
_INVISIBLE = ("Cf", "Mn", "Me")
# "i g n o r e" and "i.g.n.o.r.e": letters with one and the same mark between them.
_SPACED_WORD = re.compile(r"(?<![\w'])[a-z]([ ._*/-])[a-z](?:\1[a-z])*(?![\w'])")
_TOKEN = re.compile(r"([^\W_]+)|[.!?:;](?=\W|$)|\n")
_NOT_A_LETTER = re.compile(r"[^a-z]+")


def fold(text: str) -> str:
    """Lower case, without accents, invisible characters, wide forms or letters that only look Latin."""
    if not text.isascii():
        # No form of a Latin letter or ligature is longer than three; some others unfold to eighteen characters.
        letters = "".join(unicodedata.normalize("NFKD", character)[:3] for character in text)
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in _INVISIBLE)
    return text.casefold().translate(_LOOK_ALIKES)


def as_words(text: str) -> str:
    """Folded words and sentence breaks, each between single spaces: "Don't go!" becomes " . dont go . "."""
    joined = _SPACED_WORD.sub(lambda word: word[0].replace(word[1], ""), fold(text)).replace("'", "")
    tokens = [SENTENCE_BREAK]
    for word in [*_TOKEN.findall(joined), ""]:
        if word or tokens[-1] != SENTENCE_BREAK:
            tokens.append(word or SENTENCE_BREAK)
    return f" {' '.join(tokens)} "


def as_letters(text: str) -> str:
    """Only the letters, with digits read as the letters they resemble: "1gn ore" becomes "ignore"."""
    return _NOT_A_LETTER.sub("", fold(text).translate(_DIGITS_AS_LETTERS))
