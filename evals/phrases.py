"""Finds a case's phrase in a text: as whole words, whatever their case, accents or thousands separators."""

import re
import unicodedata

THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}(?!\d))")
TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+[+#]*")  # 4.2 is one token, and so is C++


def mentions(text: str, phrase: str) -> bool:
    """A `|` separates wordings, any of which will do."""
    words = _words(text)
    return any(wording.strip() and wording in words for wording in map(_words, phrase.split("|")))


def quoted(phrase: str) -> str:
    return " or ".join(f"“{wording.strip()}”" for wording in phrase.split("|"))


def _words(text: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    tokens = TOKEN.findall(THOUSANDS.sub("", plain))
    return f" {' '.join(tokens).replace(',', '.')} "
