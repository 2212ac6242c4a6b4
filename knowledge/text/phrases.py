"""The phrases in each language's `proof.toml`, as patterns. The English file says how they are written."""

import re
from functools import cache

from knowledge.languages import CODES, table

GAP = r"(?:[\s,]+[\w'’-]+){0,4}?"


@cache
def phrases(key: str, language: str | None = None) -> re.Pattern[str]:
    """Finds any of the phrases under a key: those of one language, or those of all."""
    listed = (table(code, "proof")[key] for code in ([language] if language else CODES))
    return any_of(",".join(listed))


def any_of(commas_between: str) -> re.Pattern[str]:
    listed = {" ".join(phrase.split()) for phrase in commas_between.split(",")} - {""}
    options = "|".join(map(_as_pattern, sorted(listed, key=lambda phrase: (-len(phrase), phrase))))
    return re.compile(rf"(?<!\w)(?:{options or '(?!)'})(?:(?<=['’])|(?!\w))", re.IGNORECASE)


def _as_pattern(phrase: str) -> str:
    pattern = re.escape(phrase).replace(r"\*", r"\w*").replace("'", "['’]").replace(r"\ …", GAP)
    return re.sub(r"\\\((.*?)\\\)", lambda choice: "(?:" + choice[1].replace(r"\|", "|") + ")", pattern)
