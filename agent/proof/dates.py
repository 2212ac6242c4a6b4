"""Reads months, weekdays and lengths of time, in English and Dutch."""

import re
from dataclasses import dataclass
from decimal import Decimal

from agent.proof.numbers import Number

MONTH_NAMES = """january/januari/jan february/februari/feb march/maart/mar/mrt april/apr may/mei june/juni/jun
    july/juli/jul august/augustus/aug september/sept/sep october/oktober/oct/okt november/nov december/dec""".split()
MONTHS = {name: number for number, names in enumerate(MONTH_NAMES, start=1) for name in names.split("/")}
ALSO_WORDS = {"may", "march", "mar", "jan", "august", "sep"}  # a month only beside a number, or after "in"
WEEKDAY_NAMES = """monday/maandag tuesday/dinsdag wednesday/woensdag thursday/donderdag friday/vrijdag saturday/zaterdag
    sunday/zondag""".split()
WEEKDAYS = {name: number for number, names in enumerate(WEEKDAY_NAMES) for name in names.split("/")}
WEEKDAY = re.compile(rf"\b({'|'.join(WEEKDAYS)})", re.I)

NAMED_MONTH = re.compile(
    rf"(?P<before>(?:\d|\bin|\bsince|\buntil) )?\b(?P<month>(?a:{'|'.join(MONTHS)}))\b"
    r"(?P<after>\.?(?: \d\d?(?:st|nd|rd|th)?\b)?,?(?: of| van)?(?: (?P<year>\d{4})\b)?)",
    re.I,
)
NUMERIC_DATE = re.compile(
    r"(?<![\d.,/-])(?:(?P<first>\d{4})-(?P<a>\d\d)(?:-(?P<day>\d\d))?"
    r"|(?:(?P<b>\d\d?)(?:[-/]|\.(?=\d\d?\.)))?(?P<c>\d\d?)(?(b)[-/.]|[-/])(?P<last>(?:19|20)\d\d))(?!\d)"
)
SHORT_RANGE = re.compile(r"\b((19|20)\d\d) ?[-–/] ?(\d\d)\b(?![-/]\d)")

DAY = 86_400
SECONDS_IN = {
    name: seconds
    for names, seconds in {
        "second seconds seconde seconden sec": 1,
        "minute minutes minuut minuten min": 60,
        "hour hours uur uren": 3600,
        "day days dag dagen werkdag werkdagen": DAY,
        "week weeks weken": 7 * DAY,
        "month months maand maanden": 30 * DAY,
        "quarter quarters kwartaal kwartalen": 90 * DAY,
        "year years jaar jaren": 360 * DAY,
    }.items()
    for name in names.split()
}
UNIT_AFTER = re.compile(rf"[ -](?:(?:working|business|full|whole|volle) )?({'|'.join(SECONDS_IN)})\b", re.I)
RATE = re.compile(rf"\b(?:per|a|an|each|every|elke?|iedere?) ({'|'.join(SECONDS_IN)})\b", re.I)


@dataclass(frozen=True, kw_only=True)
class Month:
    text: str
    number: int
    year: int | None


def spell_out_dates(text: str) -> str:
    """Writes 2021-03-15 as "15 March 2021" and 2019–22 in full, so that they compare with any other spelling."""
    return SHORT_RANGE.sub(_full_range, NUMERIC_DATE.sub(_named_date, text))


def find_months(text: str) -> list[Month]:
    return [
        Month(text=found["month"] + found["after"].rstrip(".,"), number=MONTHS[name], year=_year(found))
        for found in NAMED_MONTH.finditer(text)
        if (name := found["month"].lower()) not in ALSO_WORDS or found["before"] or re.search(r"\d", found["after"])
    ]


def find_weekdays(text: str) -> dict[int, str]:
    return {WEEKDAYS.get(name.lower(), -1): name for name in WEEKDAY.findall(text)}


def find_rates(text: str) -> dict[int, str]:
    """The periods in "twice a week" and "per kwartaal", by their length in seconds."""
    return {SECONDS_IN.get(found[1].lower(), 0): found[0] for found in RATE.finditer(text)}


def seconds(number: Number, text: str) -> set[Decimal]:
    """The length of time that the number stands for in its text, or nothing if no unit of time follows it."""
    unit = UNIT_AFTER.match(text, number.end)
    return {value * SECONDS_IN.get(unit[1].lower(), 0) for value in number.readings} if unit else set()


def _year(found: re.Match[str]) -> int | None:
    return int(found["year"]) if found["year"] else None


def _named_date(found: re.Match[str]) -> str:
    day, month = int(found["day"] or found["b"] or 0), int(found["a"] or found["c"])
    if month > 12 >= day > 0:  # the American order
        day, month = month, day
    if not 1 <= month <= 12:
        return found[0]
    return f"{day or ''} {MONTH_NAMES[month - 1].split('/')[0].title()} {found['first'] or found['last']}".strip()


def _full_range(found: re.Match[str]) -> str:
    return f"{found[1]}–{found[2]}{found[3]}"
