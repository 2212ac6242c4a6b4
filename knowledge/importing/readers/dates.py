"""A date as files write it, in the one form that documents keep."""

import re
from datetime import date
from functools import cache

from knowledge.languages import CODES

NUMERIC = re.compile(r"\s*([12]\d{3})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?(?:$|[T\s])")
YEAR = re.compile(r"\b[12]\d{3}\b")
DAY = re.compile(r"(?<![\d:+-])\d\d?(?![\d:])")


def iso_date(text: str) -> str:
    """2024, 2024-03 or 2024-03-15, as precise as the text is, or "" where it is no date."""
    text = text[:80]
    if match := NUMERIC.match(text):
        return _checked([int(part) for part in match.groups() if part])
    months = [_months()[word] for word in re.findall(r"[^\W\d]+", text.lower()) if word in _months()]
    if not months or len(years := YEAR.findall(text)) != 1:
        return ""
    return _checked([int(years[0]), months[-1], *map(int, DAY.findall(text)[:1])])  # a weekday such as "mar." is first


def _checked(parts: list[int]) -> str:
    try:
        return "-".join(date(*[*parts, 1, 1][:3]).isoformat().split("-")[: len(parts)])
    except ValueError:
        return ""


@cache
def _months() -> dict[str, int]:
    from knowledge.languages.grammar import months

    return {name: number for code in reversed(CODES) for name, number in months(code).items()}
