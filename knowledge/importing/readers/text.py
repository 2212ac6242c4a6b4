"""Markdown and plain text."""

import re
from typing import Any

from markdown_it import MarkdownIt

from knowledge.importing.readers.base import Reading, Source, check_length
from knowledge.importing.readers.front_matter import SOURCE_KEY, reading_of, split_front_matter
from knowledge.importing.readers.structured.themes import with_shown_fields
from knowledge.text.hiding import CODE, without_comments

# R Markdown and Quarto run these chunks, and show their code unless told otherwise.
UNSHOWN_CHUNK = re.compile(r"(?ims)^```+ *\{(?:[^\n]*\n#\|)*[^\n]*\b(echo|include) *[=:] *f(alse)?\b.*?(^```+|\Z)")
# HTML in Markdown whose meaning only the reader of pages can tell. The rest stays as it was typed.
RICH_HTML = re.compile(
    rf"(?P<code>{CODE})|(?<!\\)<(?P<tag>math|table)\b(?:(?!</?(?P=tag)\b).)*+</(?P=tag)>", re.DOTALL | re.MULTILINE
)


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
    shown = RICH_HTML.sub(lambda found: found["code"] or _as_markdown(found[0], found["tag"]), shown)
    markdown = with_shown_fields(fields, shown, source.leave_out) if fields else shown
    return reading_of(fields, markdown, title=_opening_heading(shown))


def _as_markdown(html: str, tag: str) -> str:
    from knowledge.importing.readers.markup import parse_visible, to_markdown

    if "{%" in html or "\n\n" in html:  # a template's loop, or Markdown between the tags
        return html
    markdown = to_markdown(parse_visible(html))
    return f"\n\n{markdown}\n\n" if tag == "table" else markdown


def _opening_heading(markdown: str) -> str:
    tokens = [token for token in MarkdownIt().parse(markdown[:5000]) if token.type != "html_block"]
    if not tokens or tokens[0].tag != "h1":
        return ""
    return "".join(part.content for part in tokens[1].children or [] if part.type in {"text", "code_inline"})
