"""PostgreSQL refuses a NUL, and neither driver takes a lone surrogate."""

import re

UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    return UNSTORABLE.sub("", text)
