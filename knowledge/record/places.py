"""Tells a town from an employer. Many CVs put the town beside a job's title, and the employer on the next line."""

import re
from functools import cache

from knowledge.languages import CODES
from knowledge.languages.grammar import locale
from knowledge.record import labels
from knowledge.record.words import fold

_STATE = re.compile(r"[A-Z]{2}|USA")
_COMPANY_FORMS = {"AB", "AG", "AS", "BV", "KG", "NV", "SA", "SE", "SL", "UG"}


def with_its_employer(title: str, organisation: str, *, label: str, below: str) -> tuple[str, str]:
    """A title and an organisation. "Bergen, Norway" and "Acme, Norway" look alike, so what is said holds for both."""
    name = below.partition(" · ")[0].partition(", ")[0]
    may_be_a_town = organisation in label.split(" · ") and _ends_in_a_country(organisation)
    if organisation and not may_be_a_town:
        return title, organisation
    if labels.is_organisation(name) and labels.has_word(name, "school"):
        return title, name
    if not may_be_a_town:
        return title, ""
    if labels.is_organisation(name) and not labels.has_word(name, "role"):
        return title, f"{name}, {organisation}"
    return f"{title}, {organisation}", ""


def _ends_in_a_country(name: str) -> bool:
    town, _, last = name.rpartition(", ")
    is_a_state = town and _STATE.fullmatch(last) and last not in _COMPANY_FORMS
    return bool(is_a_state or fold(last) in _countries()) and not labels.has_word(name, "school")


@cache
def _countries() -> frozenset[str]:
    return frozenset(fold(name) for code in CODES for name in locale(code).territories.values())
