"""Markdown and plain text."""

import re
from typing import Any

from markdown_it import MarkdownIt

from knowledge.importing.readers.base import Reading, Source, check_length
from knowledge.importing.readers.front_matter import SOURCE_KEY, reading_of, split_front_matter
from knowledge.importing.readers.structured.themes import with_shown_fields
from knowledge.text.hiding import without_comments

__all__ = ["SOURCE_KEY", "markdown_reading", "read"]

# R Markdown and Quarto run these chunks, and show their code unless told otherwise.
UNSHOWN_CHUNK = re.compile(r"(?ims)^```+ *\{(?:[^\n]*\n#\|)*[^\n]*\b(echo|include) *[=:] *f(alse)?\b.*?(^```+|\Z)")


def read(source: Source) -> list[Reading]:
    fields, body = split_front_matter(source.text().lstrip("\n"))
    if SOURCE_KEY in fields:  # an export comes back as it was written
        return [reading_of(fields, body, title=_opening_heading(body))]
    return [markdown_reading(fields, UNSHOWN_CHUNK.sub("", body), source)]


def markdown_reading(fields: dict[str, Any], body: str, source: Source) -> Reading:
    check_length(len(body))
    shown = without_comments(body)
    if shown != body and shown != re.sub(r"<!-- ?more ?-->", "", body):
        source.leave_out("Comments in the text", "Its readers do not see them.")
    markdown = with_shown_fields(fields, shown, source.leave_out) if fields else shown
    return reading_of(fields, markdown, title=_opening_heading(shown))


def _opening_heading(markdown: str) -> str:
    tokens = [token for token in MarkdownIt().parse(markdown[:5000]) if token.type != "html_block"]
    if not tokens or tokens[0].tag != "h1":
        return ""
    return "".join(part.content for part in tokens[1].children or [] if part.type in {"text", "code_inline"})
