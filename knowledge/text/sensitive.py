"""Finds card numbers, IBANs and Dutch citizen service numbers (BSN) in text.

One number in ten passes a card's or a BSN's checksum by chance, so a checksum counts only together with an issuer's
prefix, the number's usual shape or a word that announces it.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from typing import Literal

from stdnum import iban, luhn, numdb
from stdnum.nl import bsn

from knowledge.languages.phrases import expression

REDACTED = "[removed]"


@dataclass(frozen=True, kw_only=True)
class SensitiveNumber:
    kind: Literal["card", "iban", "bsn"]
    start: int
    end: int


_CARD_ISSUER = re.compile(
    r"""4\d{15}(\d{3})?                              # Visa
      | (5[1-5]|2[2-7])\d{14}                        # Mastercard, Mir
      | 3[47]\d{13}                                  # American Express
      | 3(0[0-5]|[689]\d)\d{11}(\d\d)?               # Diners Club
      | 35\d{14}                                     # JCB
      | (5[06-8]|6\d)\d{14,17}                       # Maestro, Discover, UnionPay
    """,
    re.VERBOSE,
)
_OLD_VISA = re.compile(r"4\d{12}")  # as long as a barcode or a German phone number
_IN_FOURS = {(4,) * fours + (rest,) for fours in (3, 4) for rest in (1, 2, 3, 4)}
_CARD_LAYOUTS = _IN_FOURS | {(4, 6, 5), (4, 6, 4), (4, 3, 3, 3), (8, 8)}
_CARD_CUE = "(?<![a-z])@card(?![a-z])"
_BSN_CUE = "(?<![a-z])@citizen_number(?![a-z])"
# "My BSN for the invoice is ": the cue opens the clause, so it outweighs a label that follows.
_ANNOUNCED_AS_BSN = rf"{_BSN_CUE}[^.,?!\d]{{0,40}}$"
# What the number is said to be, right before it: "order no. ", "+".
_OTHER_LABEL = r"(\+|\b@other_label(\W{1,3}@label_ending){0,3}\W{1,4})$"
_CUE_REACH = 200

_DIGIT_RUN = re.compile(r"\d+(?:(?:[\s._*/|~-]{1,8}|,)\d+)*", re.ASCII)
_FRACTION = re.compile(r"(?<![\w.,])0\.$")
_FIGURES = re.compile(r"\d\.\d+[\s,|-]+\d+\.\d|\d,\d+[\s|-]+\d+,\d")  # as in a row of measurements
_DOI = re.compile(r"(?<![\d.])10\.\d{4,5}/\S+")
_DIGITS = re.compile(r"[0-9]+")
_DATE_OR_YEARS = re.compile(r"\b\d\d?[-/.]\d\d?[-/.](19|20)\d\d\b|^((19|20)\d\d\D*){4}$")
_IBAN_START = re.compile(r"(?:(?<![a-z])|(?<=iban))(?=([a-z])[\W_]{0,3}([a-z])[\W_]{0,8}\d[\W_]{0,3}\d)")
_ALPHANUMERIC = re.compile(r"[a-z0-9]")


def find_sensitive(text: str) -> list[SensitiveNumber]:
    """The sensitive numbers in order of appearance; `start` and `end` index the text as it was given."""
    plain = "".join(map(_plain_character, text))
    found = sorted([*_ibans(plain), *_cards_and_bsns(plain)], key=lambda number: (number.start, -number.end))
    if not found:
        return []
    origin = [index for index, character in enumerate(text) for _ in _plain_character(character)]
    return [
        SensitiveNumber(kind=number.kind, start=origin[number.start], end=origin[number.end - 1] + 1)
        for number in _merge_overlaps(found)
    ]


def redact(text: str) -> str:
    pieces, position = [], 0
    for number in find_sensitive(text):
        pieces += [text[position : number.start], REDACTED]
        position = number.end
    return "".join(pieces) + text[position:]


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    """Lower case without accents, any script's digit as 0-9, any dash as "-", and nothing for what is invisible."""
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Me"):
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Pd" or character in "−·•":
        return "-"
    return unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode().lower() or "?"


def _merge_overlaps(numbers: list[SensitiveNumber]) -> list[SensitiveNumber]:
    merged = numbers[:1]
    for number in numbers[1:]:
        last = merged[-1]
        if number.start >= last.end:
            merged.append(number)
        elif number.end > last.end:
            merged[-1] = SensitiveNumber(kind=last.kind, start=last.start, end=number.end)
    return merged


def _ibans(plain: str) -> Iterator[SensitiveNumber]:
    for opening in _IBAN_START.finditer(plain):
        start, length = opening.start(), _iban_length(opening[1] + opening[2])
        characters = list(islice(_ALPHANUMERIC.finditer(plain, start, start + 4 * length), length))
        number = "".join(character[0] for character in characters)
        is_prose = sum(map(str.isdigit, number)) <= length // 3
        if not is_prose and iban.is_valid(number, check_country=False):
            yield SensitiveNumber(kind="iban", start=start, end=characters[-1].end())


@cache
def _iban_length(country: str) -> int:
    """0 for a country without IBANs."""
    fields = numdb.get("iban").info(country.upper())[0][1].get("bban")  # such as "4!a10!n"
    return 4 + sum(map(int, _DIGITS.findall(fields))) if fields else 0


def _cards_and_bsns(plain: str) -> Iterator[SensitiveNumber]:
    for digits, layout, start, end in _candidates(plain):
        if len(digits) >= 13 and luhn.is_valid(digits) and _reads_as_card(plain, digits, layout, start, end):
            yield SensitiveNumber(kind="card", start=start, end=end)
        elif len(digits) <= 9 and bsn.is_valid(digits) and _reads_as_bsn(plain, layout, start, end):
            yield SensitiveNumber(kind="bsn", start=start, end=end)


def _candidates(plain: str) -> Iterator[tuple[str, tuple[int, ...], int, int]]:
    """Stretches of digit groups that could be one number: its digits, the groups' sizes, its start and its end."""
    for run in _DIGIT_RUN.finditer(plain):
        groups = list(_DIGITS.finditer(plain, run.start(), run.end()))
        sizes = tuple(len(group[0]) for group in groups)
        for first in range(len(groups)):
            digits = ""
            for last in range(first, len(groups)):
                digits += groups[last][0]
                if len(digits) > 19:
                    break
                if (len(digits) >= 13 or len(digits) in (8, 9)) and _stands_apart(sizes, first, last + 1):
                    yield digits, sizes[first : last + 1], groups[first].start(), groups[last].end()


def _stands_apart(sizes: tuple[int, ...], first: int, stop: int) -> bool:
    """Whether these groups read as one number, also with an expiry date or another number beside them."""
    layout = sizes[first:stop]
    if len(layout) in (1, len(sizes)) or layout in _CARD_LAYOUTS or layout in ((4, 2, 3), (3, 3, 3)):
        return True
    neighbours = sizes[max(first - 1, 0) : first] + sizes[stop : stop + 1]
    return layout[0] not in neighbours and len(set(layout)) == 1


def _reads_as_card(plain: str, digits: str, layout: tuple[int, ...], start: int, end: int) -> bool:
    if _DATE_OR_YEARS.search(plain[start:end]) or (plain[start - 1 : start] == "+" and layout[0] < 4):
        return False
    is_a_fraction = len(layout) == 1 and _FRACTION.search(plain, max(start - 2, 0), start)  # as a program prints 13/21
    are_figures = layout not in _CARD_LAYOUTS and _FIGURES.search(plain, start, end)
    if is_a_fraction or are_figures or _in_a_doi(plain, start):
        return _near(_CARD_CUE, plain, start, end)
    if _CARD_ISSUER.fullmatch(digits):
        return True
    if _labelled_otherwise(plain, start) or digits.startswith("0"):
        return False
    return bool(_OLD_VISA.fullmatch(digits)) or layout == (4, 4, 4, 4) or _near(_CARD_CUE, plain, start, end)


def _in_a_doi(plain: str, start: int) -> bool:
    return any(doi.start() <= start < doi.end() for doi in _DOI.finditer(plain, max(start - 50, 0), start + 50))


def _reads_as_bsn(plain: str, layout: tuple[int, ...], start: int, end: int) -> bool:
    if _DATE_OR_YEARS.search(plain[start:end]) or layout == (4, 4):
        return False
    if _labelled_otherwise(plain, start) or _in_a_doi(plain, start):
        return bool(_cue(_ANNOUNCED_AS_BSN).search(plain, max(start - _CUE_REACH, 0), start))
    is_whole_text = sum(layout) == 9 and len(plain) <= end - start + 2
    return layout == (4, 2, 3) or is_whole_text or _near(_BSN_CUE, plain, start, end)


def _labelled_otherwise(plain: str, start: int) -> bool:
    return bool(_cue(_OTHER_LABEL).search(plain, max(start - 50, 0), start))


def _near(cue: str, plain: str, start: int, end: int) -> bool:
    return bool(_cue(cue).search(plain, max(start - _CUE_REACH, 0), end + _CUE_REACH))


@cache
def _cue(phrase: str) -> re.Pattern[str]:
    return re.compile(expression(phrase, "sensitive"))
