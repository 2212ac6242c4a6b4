"""Reads numbers in any English or Dutch spelling: 4,2 and 4.2, "twenty-three" and "drieëntwintig", 1.5m."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from knowledge.search.words import words


def _counted(spellings: str, *, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * n for n, group in enumerate(spellings.split()) for word in group.split("/")}


CARDINALS = _counted(
    """zero/nul one/een two/twee three/drie four/vier five/vijf six/zes seven/zeven eight/acht nine/negen ten/tien
    eleven/elf twelve/twaalf thirteen/dertien fourteen/veertien fifteen/vijftien sixteen/zestien seventeen/zeventien
    eighteen/achttien nineteen/negentien""",
    start=0,
) | _counted(
    """twenty/twintig thirty/dertig forty/veertig fifty/vijftig sixty/zestig seventy/zeventig eighty/tachtig
    ninety/negentig""",
    start=20,
    step=10,
)
SCALES = (
    dict.fromkeys(["dozen", "dozijn"], 12)
    | dict.fromkeys(["hundred", "honderd"], 100)
    | dict.fromkeys(["thousand", "duizend"], 10**3)
    | dict.fromkeys(["million", "miljoen", "mln"], 10**6)
    | dict.fromkeys(["billion", "miljard", "mld", "bn"], 10**9)
)
SUFFIXES = {"k": 10**3, "m": 10**6, "b": 10**9}  # or metres and bytes, so the bare number stays a reading
MULTIPLES = {"twice": 2, "tweemaal": 2, "thrice": 3, "driemaal": 3, "anderhalf": 1.5, "anderhalve": 1.5}
# These can back up a number, but are too often no number at all to count as a claim of one.
HINTS = _counted(
    """once/single/first/eerste/eenmaal/enkele both/pair/couple/second/double/doubled/beide/allebei/tweede/dubbel
    third/triple/tripled/derde fourth/vierde fifth/vijfde sixth/zesde seventh/zevende eighth/achtste ninth/negende
    tenth/tiende eleventh/elfde twelfth/twaalfde""",
    start=1,
) | {"half": 50, "halved": 50, "helft": 50, "halveerde": 50, "quarter": 25, "kwart": 25}

_PART = "|".join(sorted([*CARDINALS, *SCALES], key=len, reverse=True))
DUTCH_COMPOUND = re.compile(rf"(?:{_PART})(?:(?:en)?(?:{_PART}))*")
PART = re.compile(_PART)
TOKEN = re.compile(r"(?:(?<![^\s(])[-−])?\d{1,30}(?:[.,]\d{1,30}|[\u00a0\u202f]\d{3}\b){0,9}|[^\W\d_]{1,40}|[^\s-]")
GROUPED = {mark: re.compile(rf"-?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^{mark}\d]\d+)?") for mark in ".,"}


@dataclass(frozen=True, kw_only=True)
class Number:
    text: str
    readings: frozenset[Decimal]  # "2.600" is 2600 in Dutch and 2.6 in English
    start: int
    end: int
    certain: bool = True  # false for "one" and "second", which are often no number


def find_numbers(text: str) -> list[Number]:
    tokens = list(TOKEN.finditer(text))
    plain = ["".join(words(token[0])) if token[0].isalpha() else token[0] for token in tokens]
    found, position = [], 0
    while position < len(tokens):
        readings, length = _read(plain[position : position + 12])
        if readings:
            start, end = tokens[position].start(), tokens[position + length - 1].end()
            written = text[start:end]
            certain = length > 1 or not (plain[position] in HINTS or plain[position] in ("one", "een"))
            found.append(Number(text=written, readings=frozenset(readings), start=start, end=end, certain=certain))
        position += length
    return found


def _read(tokens: list[str]) -> tuple[set[Decimal], int]:
    """The values of the number that these tokens open with, if any, and how many tokens it takes."""
    first, following = tokens[0], "".join(tokens[1:2])
    if first[-1].isdecimal():
        values = _digit_readings(first)
        if following in SCALES:
            return {value * SCALES[following] for value in values}, 2
        if following in SUFFIXES:
            return values | {value * SUFFIXES[following] for value in values}, 2
        if following == "pm":
            return values | {value + 12 for value in values}, 2
        return values, 1
    if fixed := MULTIPLES.get(first) or HINTS.get(first):
        return {Decimal(fixed)}, 1
    spelled = list(_spelled(tokens))
    return ({Decimal(_value([part for parts in spelled for part in parts]))} if spelled else set()), len(spelled) or 1


def _digit_readings(token: str) -> set[Decimal]:
    digits = re.sub(r"\s", "", token).replace("−", "-")
    for mark, grouped in GROUPED.items():
        if grouped.fullmatch(digits):
            whole = Decimal(digits.replace(mark, "").replace(",", "."))
            return {whole, Decimal(digits)} if re.fullmatch(r"-?\d+\.\d\d[1-9]", digits) else {whole}
    parts = re.split(r"[.,]", digits)
    if len(parts) <= 2:
        return {Decimal(".".join(parts))}
    return {Decimal(f"{parts[0]}.{'000'.join(parts[1:])}")}  # a version such as 3.11.2 equals only itself


def _spelled(tokens: list[str]) -> Iterator[list[str]]:
    """The parts of each word, for as long as the words go on spelling one number."""
    last = ""
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if token == "and" and last in SCALES and following in CARDINALS:
            yield []
            continue
        if not DUTCH_COMPOUND.fullmatch(token):
            return
        parts = PART.findall(token)
        after_tens = last.endswith("ty") and CARDINALS.get(token, 10) < 10
        if last and not (after_tens or last in SCALES or parts[0] in SCALES):
            return
        yield parts
        last = parts[-1]


def _value(parts: list[str]) -> int:
    total = group = 0
    for part in parts:
        if part in CARDINALS:
            group += CARDINALS[part]
        elif SCALES[part] < 1000:
            group = (group or 1) * SCALES[part]
        else:
            total, group = total + (group or 1) * SCALES[part], 0
    return total + group


def in_digits(text: str) -> str:
    """Gives every number one spelling, since the model does not always know that "thirteen" is 13."""
    for number in reversed(find_numbers(text)):
        plain = number.text.isdecimal() or number.text.lower() in MULTIPLES or number.text.count(".") > 1
        if number.certain and len(number.readings) == 1 and not plain:
            text = f"{text[: number.start]}{max(number.readings).normalize():f}{text[number.end :]}"
    return text
