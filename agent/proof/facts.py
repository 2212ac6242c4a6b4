"""Rules that need no model: a number, date, name or link that the evidence lacks fails a sentence."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from agent.proof.dates import find_months, find_weekdays, spell_out_dates
from agent.proof.names import LINK, missing_link, missing_names
from agent.proof.numbers import find_numbers, find_rates, implied_values
from knowledge.text.phrases import phrases

Text = tuple[str, str]  # with its language


def factual_faults(claim: str, language: str, evidence: Sequence[Text]) -> Iterator[str]:
    """What is wrong with the claim, each as a reason for the owner."""
    known = "\n".join(text for text, _ in evidence)
    if link := missing_link(claim, known):
        yield f"The link or address “{link}” is not in the passage."
    claim = spell_out_dates(LINK.sub(" ", claim), language)
    evidence = [(spell_out_dates(text, code), code) for text, code in evidence]
    yield from _number_faults(claim, language, evidence)
    yield from _date_faults(claim, language, evidence)
    for name in missing_names(claim, known, language, translated=any(code != language for _, code in evidence)):
        yield f"The name “{name}” is not in the passage."


def _number_faults(claim: str, language: str, evidence: Sequence[Text]) -> Iterator[str]:
    known = [number for text in evidence for number in find_numbers(*text)]
    implied = {value for text in evidence for value in implied_values(*text)}
    durations = {number.seconds for number in known} | {rate for text in evidence for rate in find_rates(*text)}
    for number in find_numbers(claim, language):
        if not number.certain or number.value in implied or (number.seconds and number.seconds in durations):
            continue
        same = [other for other in known if other.value == number.value]
        if not same:
            yield f"The number “{number.text}” is not in the passage."
        elif number.seconds and all(other.seconds for other in same):
            yield f"The passage has “{number.text}” with another unit of time."
    changes = {change for text in evidence for change in _changes(*text)}
    for before, after in _changes(claim, language):
        if (after, before) in changes and (before, after) not in changes:
            yield f"The passage goes from {after:f} to {before:f}, not the other way."


def _changes(text: str, language: str) -> Iterator[tuple[Decimal, Decimal]]:
    """The two values of each "from 9 days to 2"."""
    opening = re.compile(rf"{phrases('range_from', language).pattern} (?:\w+ )?[€$£]?$", re.IGNORECASE)
    middle = re.compile(rf"\S* (?:\S+ ){{0,2}}{phrases('range_to', language).pattern} (?:\w+ )?[€$£]?", re.IGNORECASE)
    for one, other in pairwise(find_numbers(text, language)):
        if opening.search(text, max(0, one.start - 30), one.start) and middle.fullmatch(text, one.end, other.start):
            yield one.value, other.value


def _date_faults(claim: str, language: str, evidence: Sequence[Text]) -> Iterator[str]:
    known = [month for text in evidence for month in find_months(*text)]
    for month in find_months(claim, language):
        years = {other.year for other in known if other.number == month.number}
        if not years or (month.year and years.isdisjoint({month.year, None})):
            yield f"The date “{month.text}” is not in the passage."
    for day, name in find_weekdays(claim, language).items():
        if not any(day in find_weekdays(*text) for text in evidence):
            yield f"The day “{name}” is not in the passage."
