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
# The shapes that little else has.
_WHOLE_EMAIL = re.compile(rf".*{_AT}.+{_DOT}[a-z]{{2,20}}", re.IGNORECASE)
_USUAL_PHONE = re.compile(
    r"(?<![\w.,/+-])(?:\(?\+[1-9](?:[ .()-]{0,2}\d){6,14}"  # +31 6 1234 5678
    rf"|\((?!{_YEAR})\d{{2,5}}\) ?\d{{3,4}}[ .-]?\d{{3,4}}"  # (912) 555-4321
    r"|\d{3}([.-])\d{3}\1\d{4}"  # 912-555-4321
    r"|0[1-9]\d{0,3}[ /-]\d(?: ?\d){5,8})(?![\w-]|[.,:]\d)"  # 06-12345678
)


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


def unmistakable(kind: Literal["email", "phone"], text: str) -> list[str]:
    """For documents, which are full of other numbers and of names such as react@18."""
    found = (each for each in find_contact_details(text) if each.kind == kind)
    if kind == "phone":
        return [phone[0] for each in found if (phone := _USUAL_PHONE.search(text, each.start, each.end + 2))]
    return [text[each.start : each.end] for each in found if _WHOLE_EMAIL.fullmatch(text, each.start, each.end)]


def mask_contact_details(text: str) -> str:
    for detail in reversed(find_contact_details(text)):
        text = f"{text[: detail.start]}{MASK}{text[detail.end :]}"
    return text


def _is_phone(number: str) -> bool:
    if _DATES.fullmatch(number) or _AMOUNT.fullmatch(number) or re.fullmatch(r"\d\.\d+", number):
        return False
    return not number.isdigit() or number.startswith("0") or len(number) >= FEWEST_BARE_DIGITS
