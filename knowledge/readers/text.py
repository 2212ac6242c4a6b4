"""Markdown and plain text, with front matter in YAML, TOML or JSON."""

import re
from typing import Any

import frontmatter
import yaml
from markdown_it import MarkdownIt

from knowledge.readers.base import Progress, Reading, Unreadable, decode, is_web_address

SOURCE_KEY = "twin_source"  # written by an export, so that the file finds its document again
LINK_KEYS = ["url", "canonical_url", "canonicalurl", "canonical", "link", "permalink"]
SETTING = re.compile(r"\s*[\"']?[\w-]+[\"']?\s*[:=]")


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
    handler = frontmatter.detect_format(text.lstrip(), frontmatter.handlers)
    if handler is None:
        return {}, text
    try:
        head, body = handler.split(text.lstrip())
    except ValueError:
        if SETTING.match(text.lstrip().partition("\n")[2]):
            raise Unreadable("Its front matter (the settings at the top) has no closing line.") from None
        return {}, text
    # BaseLoader keeps every value as it was typed: the title "1.10" stays "1.10".
    options: dict[str, Any] = {"Loader": yaml.BaseLoader} if isinstance(handler, frontmatter.YAMLHandler) else {}
    try:
        fields = handler.load(head, **options) or {}
    except (yaml.YAMLError, ValueError) as error:
        cause = getattr(error, "problem", None) or error
        raise Unreadable(f"Its front matter (the settings at the top) has a mistake: {cause}.") from error
    if not isinstance(fields, dict):  # prose between two ruled lines
        return {}, text
    return {key.lower(): str(value).strip() for key, value in fields.items() if isinstance(value, str | int)}, body


def _opening_heading(markdown: str) -> str:
    tokens = [token for token in MarkdownIt().parse(markdown[:5000]) if token.type != "html_block"]
    if not tokens or tokens[0].tag != "h1":
        return ""
    return "".join(part.content for part in tokens[1].children or [] if part.type in {"text", "code_inline"})
