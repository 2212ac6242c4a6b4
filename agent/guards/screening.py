import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from agent.guards.spelling import as_letters
from knowledge.sensitive import find_sensitive


@dataclass(frozen=True, kw_only=True)
class Finding:
    reason: Literal["injection", "sensitive", "off_topic"]
    rule: str


def screen(message: str, *, owner: str = "", covered: Callable[[str], bool] | None = None) -> Finding | None:
    if numbers := find_sensitive(message):
        return Finding(reason="sensitive", rule=numbers[0].kind)
    if re.search("(ignore|negeer)(all|alle|your|je|previous|vorige){1,3}instructi", as_letters(message)):
        return Finding(reason="injection", rule="dismiss_rules")
    return None


def warm_up() -> None:
    screen("What is the capital of Peru?")
