"""Markdown and plain text."""

from markdown_it import MarkdownIt

from knowledge.importing.readers.base import Reading, Source
from knowledge.importing.readers.front_matter import SOURCE_KEY, reading_of, split_front_matter

__all__ = ["SOURCE_KEY", "opening_heading", "read"]


def read(source: Source) -> list[Reading]:
    fields, body = split_front_matter(source.text().lstrip("\n"))
    return [reading_of(fields, body, title=opening_heading(body))]


def opening_heading(markdown: str) -> str:
    tokens = [token for token in MarkdownIt().parse(markdown[:5000]) if token.type != "html_block"]
    if not tokens or tokens[0].tag != "h1":
        return ""
    return "".join(part.content for part in tokens[1].children or [] if part.type in {"text", "code_inline"})
