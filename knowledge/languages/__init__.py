"""A language is a folder here, with one TOML file for each subject. Code holds no words of any language."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT = "en"
CODES = tuple(sorted((path.parent.name for path in FOLDER.glob("*/language.toml")), key=lambda c: (c != DEFAULT, c)))


@cache
def table(language: str, subject: str) -> dict[str, Any]:
    """One language's file on a subject, such as `notices`. The English one stands in for a missing file."""
    path = FOLDER / language / f"{subject}.toml"
    if language != DEFAULT and not (language in CODES and path.is_file()):
        return table(DEFAULT, subject)
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def words(subject: str, key: str, language: str | None = None) -> frozenset[str]:
    """A list that is written as one string of words: that of one language, or those of all together."""
    return frozenset(word for code in ([language] if language else CODES) for word in table(code, subject)[key].split())


def any_of(subject: str, section: str, key: str) -> str:
    """A pattern for any text that a language lists under this key of a section."""
    return "|".join(re.escape(text) for code in CODES for text in table(code, subject)[section][key])
