"""The phrases in each language's `proof.toml` or another subject's file, as patterns that find whole words."""

import re
from functools import cache

from knowledge.languages import CODES
from knowledge.languages.phrases import each_of

GAP = r"(?:[\s,]+[\w'’-]+){0,4}?"


@cache
def phrases(key: str, language: str | None = None, *, subject: str = "proof") -> re.Pattern[str]:
    """Finds any of the phrases under a key, in any case: those of one language, or those of all."""
    listed = sorted(each_of(subject, key, [language] if language else CODES), key=len, reverse=True)
    options = "|".join(listed).replace("'", "['’]").replace(" …", GAP) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{options})(?:(?<=['’-])|(?!\w))", re.IGNORECASE)
