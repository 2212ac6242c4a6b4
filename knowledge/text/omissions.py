"""What stands in for a template's value that only running the template would give."""

import re

DOTS = "…"
_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|span|code|time|mark|abbr|small|[A-Z]\w*)\b[^<>]*>|[\[*_@]")
_REACH = 400


def stand_in(text: str, position: int | None = None) -> str:
    """Dots after the words of a sentence, which must not read as whole, also where the value is in a link."""
    end = len(text) if position is None else position
    words = _INLINE_TAG.sub("", text[max(end - _REACH, 0) : end])
    return DOTS if re.search(r"\w[,:]?(?: +|\s*\n +)\Z", words) else ""
