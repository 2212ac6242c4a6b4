"""Finds mail addresses and phone numbers in text, in any language."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

MASK = "•••"
FEWEST_BARE_DIGITS = 8  # fewer, with no mark among them and no 0 in front, are mostly an amount

_AT = r"(?:[@＠]| [@＠] | ?[(\[]at[)\]] ?)"
_DOT = r"(?:\.| ?[(\[]dot[)\]] ?)"
_EMAIL = re.compile(rf"(?<![\w.+'%-])[\w.+'%-]{{1,200}}{_AT}[^\W_][\w-]*(?:{_DOT}[\w-]+)*", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\d€$£])\(?[+＋]?\(?\d(?:[\s.()/‐-―-]{0,3}\d){6,}")
_YEAR = r"(?:19|20)\d\d"
_DATE = rf"(?:{_YEAR}(?:[./-][01]?\d(?:[./-][0-3]?\d)?)?|(?:[0-3]?\d[./-]){{1,2}}{_YEAR})"
_DATES = re.compile(rf"\(?{_DATE}(?:[\s()/‐-―-]+{_DATE})*(?: \d\d?)?")
_AMOUNT = re.compile(r"[1-9]\d{0,2}(?:[ .]\d{3})*[ .]000")


@dataclass(frozen=True, kw_only=True)
class ContactDetail:
    kind: Literal["email", "phone"]
    start: int
    end: int


def find_contact_details(text: str) -> list[ContactDetail]:
    """In the order of the text. It goes by shape, so a long order number counts as a phone number."""
    emails = [ContactDetail(kind="email", start=found.start(), end=found.end()) for found in _EMAIL.finditer(text)]
    rest = _EMAIL.sub(lambda found: "x" * len(found[0]), text)
    numbers = (found for found in _NUMBER.finditer(rest) if _is_phone(unicodedata.normalize("NFKC", found[0])))
    phones = [ContactDetail(kind="phone", start=found.start(), end=found.end()) for found in numbers]
    return sorted(emails + phones, key=lambda detail: detail.start)


def mask_contact_details(text: str) -> str:
    for detail in reversed(find_contact_details(text)):
        text = f"{text[: detail.start]}{MASK}{text[detail.end :]}"
    return text


def _is_phone(number: str) -> bool:
    if _DATES.fullmatch(number) or _AMOUNT.fullmatch(number) or re.fullmatch(r"\d\.\d+", number):
        return False
    return not number.isdigit() or number.startswith("0") or len(number) >= FEWEST_BARE_DIGITS
