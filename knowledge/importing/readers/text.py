"""Markdown and plain text, with front matter in YAML, TOML or JSON."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

import yaml
from markdown_it import MarkdownIt

from knowledge.importing.readers.base import Progress, Reading, Unreadable, decode, is_web_address

SOURCE_KEY = "twin_source"  # written by an export, so that the file finds its document again
LINK_KEYS = ["url", "canonical_url", "canonicalurl", "canonical", "link", "permalink"]
OPENS_WITH_SETTINGS = re.compile(r"""\s*(---|\+\+\+|\{)[ \t]*\n(\s*#.*\n)*\s*(["']?[\w.-]+["']? *[:=]|\[\w+\]\n)""")
FRONT_MATTER = re.compile(
    r"\s*(?P<fence>---|\+\+\+|\{)[ \t]*\n(?P<fields>.*?)^(?:(?P=fence)|\.\.\.|\})[ \t]*$", re.S | re.M
)
LOADERS: dict[str, Callable[[str], Any]] = {
    "---": lambda fields: yaml.load(fields, yaml.BaseLoader),  # keeps values as typed: the title 1.10 stays 1.10
    "+++": tomllib.loads,
    "{": lambda fields: json.loads(f"{{{fields}}}"),
}


def read(data: bytes, progress: Progress) -> list[Reading]:
    fields, body = _split_front_matter(decode(data).lstrip("\n"))
    return [
        Reading(
            markdown=body,
            title=fields.get("title") or _opening_heading(body),
            url=next((fields[key] for key in LINK_KEYS if is_web_address(fields.get(key, ""))), ""),
            language=fields.get("language") or fields.get("lang", ""),
            draft=fields.get("draft", "").lower() in {"true", "yes", "on"}
            or fields.get("published", "").lower() in {"false", "no", "off"},
            export_of=fields.get(SOURCE_KEY, ""),
        )
    ]


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    if not OPENS_WITH_SETTINGS.match(text):  # prose under a ruled line is no front matter
        return {}, text
    match = FRONT_MATTER.match(text)
    if match is None:
        raise Unreadable("Its front matter (the settings at the top) has no closing line.")
    try:
        fields = LOADERS[match["fence"]](match["fields"])
    except (yaml.YAMLError, ValueError) as error:
        cause = getattr(error, "problem", None) or error
        raise Unreadable(f"Its front matter (the settings at the top) has a mistake: {cause}.") from error
    if not isinstance(fields, dict):
        raise Unreadable("Its front matter (the settings at the top) needs lines such as “title: My CV”.")
    plain = {key.lower(): str(value).strip() for key, value in fields.items() if isinstance(value, str | int)}
    return plain, text[match.end() :]


def _opening_heading(markdown: str) -> str:
    tokens = [token for token in MarkdownIt().parse(markdown[:5000]) if token.type != "html_block"]
    if not tokens or tokens[0].tag != "h1":
        return ""
    return "".join(part.content for part in tokens[1].children or [] if part.type in {"text", "code_inline"})
