"""Rules that need no model: a number, date, name or link that the evidence lacks fails a sentence."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from agent.proof.dates import find_months, find_rates, find_weekdays, seconds, spell_out_dates
from agent.proof.names import LINK, missing_link, missing_names
from agent.proof.numbers import Number, find_numbers

FROM = re.compile(r"\b(?:from|van) (?:\w+ )?[€$£]?$", re.I)
TO = re.compile(r"\S* (?:\w+ ){0,2}(?:to|naar|tot) (?:\w+ )?[€$£]?", re.I)


def factual_faults(claim: str, evidence: str) -> Iterator[str]:
    """What is wrong with the claim, each as a reason for the owner."""
    if link := missing_link(claim, evidence):
        yield f"The link or address “{link}” is not in the passage."
    claim, evidence = spell_out_dates(LINK.sub(" ", claim)), spell_out_dates(evidence)
    yield from _number_faults(claim, evidence)
    yield from _date_faults(claim, evidence)
    for name in missing_names(claim, evidence):
        yield f"The name “{name}” is not in the passage."


def _number_faults(claim: str, evidence: str) -> Iterator[str]:
    claimed, known = find_numbers(claim), find_numbers(evidence)
    durations = {length for number in known for length in seconds(number, evidence)} | set(find_rates(evidence))
    for number in claimed:
        length = seconds(number, claim)
        if not number.certain or length & durations:
            continue
        same = [other for other in known if other.readings & number.readings]
        if not same:
            yield f"The number “{number.text}” is not in the passage."
        elif length and all(seconds(other, evidence) for other in same):
            yield f"The passage has “{number.text}” with another unit of time."
    changes = set(_changes(known, evidence))
    for before, after in _changes(claimed, claim):
        if (after, before) in changes and (before, after) not in changes:
            yield f"The passage goes from {after:f} to {before:f}, not the other way."


def _changes(numbers: list[Number], text: str) -> Iterator[tuple[Decimal, Decimal]]:
    """The two values of each "from 9 days to 2"."""
    for before, after in pairwise(numbers):
        if FROM.search(text, max(0, before.start - 30), before.start) and TO.fullmatch(text, before.end, after.start):
            yield max(before.readings), max(after.readings)


def _date_faults(claim: str, evidence: str) -> Iterator[str]:
    known = find_months(evidence)
    for month in find_months(claim):
        years = {other.year for other in known if other.number == month.number}
        if not years or (month.year and years.isdisjoint({month.year, None})):
            yield f"The date “{month.text}” is not in the passage."
    weekdays = find_weekdays(evidence)
    for day, name in find_weekdays(claim).items():
        if day not in weekdays:
            yield f"The day “{name}” is not in the passage."
    claimed_rates, rates = find_rates(claim), find_rates(evidence)
    if claimed_rates and rates and claimed_rates.keys().isdisjoint(rates):
        yield f"The passage says “{min(rates.values())}”, not “{min(claimed_rates.values())}”."
