"""Words as search compares them, and the little that it knows of English and Dutch."""

import re
import threading
import tomllib
import unicodedata
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import Stemmer

SYNONYM_WEIGHT = 0.8
HINT_WEIGHT = 0.6
LONGEST_PHRASE = 3  # words

_VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
STOP_WORDS = frozenset(_VOCABULARY["stop_words"].split())

_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")  # C++ and C# are not C
_ACCENTS = re.compile("[\u0300-\u036f]")
_STEMMERS = Stemmer.Stemmer("english"), Stemmer.Stemmer("dutch_porter")
_stemming = threading.Lock()  # a stemmer keeps state


def words(text: str) -> list[str]:
    """Without case and accents."""
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold())


def keywords(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=20_000)
def stems(word: str) -> tuple[str, ...]:
    """The English stem, then the Dutch one if it differs. Using both spares us guessing a short text's language."""
    with _stemming:
        return tuple(dict.fromkeys(stemmer.stemWord(word) for stemmer in _STEMMERS))


def related_words(phrase: list[str]) -> dict[str, float]:
    """The words that can answer a word or phrase of a question, each with its weight."""
    return {word: weight for key in _keys(phrase) for word, weight in _RELATED.get(key, {}).items()}


def _keys(phrase: list[str]) -> set[str]:
    return {" ".join(stems(word)[language] for word in phrase) for language in (0, -1)}


def _read_related() -> dict[str, dict[str, float]]:
    hints = [(asked, answers, HINT_WEIGHT) for asked, answers in _VOCABULARY["hints"].items()]
    synonyms = [(group, group, SYNONYM_WEIGHT) for group in _VOCABULARY["synonyms"].splitlines()]
    related: dict[str, dict[str, float]] = defaultdict(dict)
    for asked, answers, weight in hints + synonyms:
        for phrase in asked.split(", "):
            for key in _keys(phrase.split()):
                related[key] |= {word: weight for word in answers.split(", ") if " " not in word}
    return dict(related)


_RELATED = _read_related()
COMMON_WORDS = frozenset(words(" ".join([_VOCABULARY["synonyms"], *_VOCABULARY["hints"]])))
