"""Reads months and weekdays."""

import re
from dataclasses import dataclass
from functools import cache

from babel.dates import get_month_names

from knowledge.languages import grammar
from knowledge.text.phrases import phrases

NUMERIC_DATE = re.compile(
    r"(?<![\d.,/-])(?:(?P<first>\d{4})-(?P<a>\d\d)(?:-(?P<day>\d\d))?"
    r"|(?:(?P<b>\d\d?)(?:[-/]|\.(?=\d\d?\.)))?(?P<c>\d\d?)(?(b)[-/.]|[-/])(?P<last>(?:19|20)\d\d))(?!\d)"
)
SHORT_RANGE = re.compile(r"\b((19|20)\d\d) ?[-–/] ?(\d\d)\b(?![-/]\d)")
SHORT_YEAR = re.compile(r"(?<=\w )['’]([0-4]\d)\b")


@dataclass(frozen=True, kw_only=True)
class Month:
    text: str
    number: int
    year: int | None


def spell_out_dates(text: str, language: str) -> str:
    """Writes 2021-03-15 as "15 March 2021" and 2019–22 in full, so that they compare with any other spelling."""
    text = NUMERIC_DATE.sub(lambda found: _named_date(found, language), text)
    return SHORT_YEAR.sub(r"20\1", SHORT_RANGE.sub(r"\1–\2\3", text))


def month_name(number: int, language: str) -> str:
    return get_month_names(locale=grammar.locale(language))[number]


def find_months(text: str, language: str) -> list[Month]:
    months = []
    for found in _named_month(language).finditer(text):
        name = found["month"].lower()
        number = grammar.months(language).get(name, 0)
        is_plain = number and name == month_name(number, language).lower()
        is_dated = found["before"] or re.search(r"\d", found["after"])
        if is_dated or (is_plain and not phrases("month_lookalikes", language).match(name)):
            year = int(found["year"]) if found["year"] else None
            months.append(Month(text=found["month"] + found["after"].rstrip(".,"), number=number, year=year))
    return months


def find_weekdays(text: str, language: str) -> dict[int, str]:
    """Also in "Mondays" and "maandagochtend"."""
    return {
        number: found[0]
        for name, number in grammar.weekdays(language).items()
        if (found := re.search(rf"\b{name}", text, re.IGNORECASE))
    }


@cache
def _named_month(language: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<before>(?:\d\.?|{phrases('before_month', language).pattern}) )?"
        rf"\b(?P<month>{'|'.join(grammar.months(language))})\b"
        r"(?P<after>\.?(?: \d\d?[a-z]{0,2}\b)?,?(?:(?: [a-z]{2,3})? (?P<year>\d{4})\b)?)",
        re.IGNORECASE,
    )


def _named_date(found: re.Match[str], language: str) -> str:
    day, month = int(found["day"] or found["b"] or 0), int(found["a"] or found["c"])
    if month > 12 >= day > 0:  # the American order
        day, month = month, day
    if not 1 <= month <= 12:
        return found[0]
    return f"{day or ''} {month_name(month, language)} {found['first'] or found['last']}".strip()
