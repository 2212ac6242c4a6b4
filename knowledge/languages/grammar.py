"""What libraries know of a language: stems, plural forms, and the names of months and days."""

import threading
from collections.abc import Mapping, Sequence
from functools import cache

import Stemmer
from babel import Locale, lists

from knowledge.languages import CODES, DEFAULT, table

_stemming = threading.Lock()  # a stemmer keeps state


@cache
def locale(language: str) -> Locale:
    """For Babel's own functions, such as `format_date`. English stands in for a language without a folder."""
    return Locale.parse(language if language in CODES else DEFAULT)


def stems(words: Sequence[str], language: str) -> list[str]:
    """The stems of words in lower case."""
    algorithm = table(language, "language")["stemmer"]
    with _stemming:
        return _stemmer(algorithm).stemWords(words) if algorithm else list(words)


@cache
def _stemmer(algorithm: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(algorithm)


def plural(forms: Mapping[str, str], count: float, language: str) -> str:
    """The form that goes with the count, from a table such as {one = "year", other = "years"}."""
    return forms.get(locale(language).plural_form(count), forms["other"])


def listed(items: Sequence[str], language: str) -> str:
    """As in "a, b and c"."""
    return lists.format_list(items, locale=locale(language))


@cache
def months(language: str) -> dict[str, int]:
    """Each month's names, full and short, in lower case and without a full stop, with its number from 1."""
    return _names(locale(language).months)


@cache
def weekdays(language: str) -> dict[str, int]:
    """As `months`, with Monday as 0. Only the full names: the short ones are also ordinary words."""
    return _names(locale(language).days, widths=["wide"])


def _names(calendar: Mapping, widths: Sequence[str] = ("wide", "abbreviated")) -> dict[str, int]:
    return {
        name.lower().rstrip("."): number
        for context in ("format", "stand-alone")
        for width in widths
        for number, name in calendar[context][width].items()
    }
