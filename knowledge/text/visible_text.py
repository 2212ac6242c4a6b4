"""What a reader of a Markdown document sees: its headings and blocks, as plain text."""

import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from knowledge.text.hiding import hides

CELL_SEPARATOR = " · "

_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(?P<fields>.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"""^["']?[\w.-]+["']?[ \t]*[:=]""", re.MULTILINE)
_TEMPLATE_TAG_OR_CODE = re.compile(
    r"""
      (?P<code> ^[ ]{0,3}(?P<fence>```|~~~) .*? (?:^[ ]{0,3}(?P=fence)|\Z) | `[^`\n]+` )
    | \{%-?\s*comment\b .*? (?:\bendcomment\s*-?%\}|\Z)                  # Liquid and Django comments
    | \{\{[<%]\s*comment\b .*? (?:/comment\s*[>%]\}\}|\Z)                # Hugo comments
    | \{/\* .*? (?:\*/\}|\Z)                                             # MDX comments
    | \{\{ [^{}]* \}\} | \{% [^{}]* %\} | \{\# [^{}]* \#\}               # tags, shortcodes and Jinja comments
    | \{: [^{}\n]* \} | \{\#[\w-]+\}                                     # attributes and heading ids
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_TASK_BOX = re.compile(r"^\[[xX]\] ")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\U000e0000-\U000e007f]")

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# Struck-out text is visible, but without its line it would be quoted as the very thing that its author took back.
_UNSEEN = {"script", "style", "template", "head", "title", "noscript", "iframe", "svg", "s", "del", "strike"}
_GROUPS = {"ul", "ol", "dl", "table"}
_PARAGRAPHS = {"p", "div", "pre", "blockquote", "section", "article", "header", "footer", "figure", "details", "hr"}
_LINES = {"li", "dt", "dd", "tr", "br", "summary", "caption", "figcaption"}
_CELLS = {"td", "th"}


@dataclass(frozen=True, kw_only=True)
class Block:
    """A heading, a paragraph, or a whole list or table with a line for each item or row."""

    lines: tuple[str, ...]
    heading_level: int = 0


def visible_blocks(markdown: str) -> list[Block]:
    source = _without_front_matter(_INVISIBLE.sub("", markdown).replace("\r\n", "\n"))
    source = _TEMPLATE_TAG_OR_CODE.sub(lambda match: match["code"] or "", source)
    reader = _BlockReader()
    # A browser takes "<![" for a comment, where this parser raises. Closing it would show a comment that was left open.
    reader.feed(_MARKDOWN.render(source + "\n").replace("<![", "<! ["))
    reader.end_block()
    return reader.blocks


def _without_front_matter(source: str) -> str:
    match = _FRONT_MATTER.match(source)
    return source[match.end() :] if match and _FIELD.search(match["fields"]) else source


class _BlockReader(HTMLParser):
    """Reads the rendered page, so that Markdown and the HTML inside it follow the same rules."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._lines: list[str] = []
        self._cells: list[list[str]] = [[]]
        self._stack: list[tuple[str, bool]] = []  # each open element, and whether its contents are hidden
        self._open: Counter[str] = Counter()

    @property
    def _hidden(self) -> bool:
        return bool(self._stack) and self._stack[-1][1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._boundary(tag)
        if tag not in _VOID:
            self._stack.append((tag, self._hidden or tag in _UNSEEN or hides(dict(attrs))))
            self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if not self._open[tag]:
            return
        closed = None
        while closed != tag:
            closed, _ = self._stack.pop()
            self._open[closed] -= 1
        self._boundary(tag, closing=True)

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        first, *others = data.split("\n") if self._open["pre"] else [data]
        self._cells[-1].append(first)
        for line in others:
            self._end_line()
            self._cells[-1].append(line)

    def end_block(self, heading_level: int = 0) -> None:
        self._end_line()
        if self._lines:
            self.blocks.append(Block(lines=tuple(self._lines), heading_level=heading_level))
        self._lines = []

    def _boundary(self, tag: str, *, closing: bool = False) -> None:
        starts_block = tag in _HEADINGS or tag in _GROUPS or tag in _PARAGRAPHS
        if self._hidden or not (starts_block or tag in _LINES or tag in _CELLS):
            return
        if tag in _CELLS:
            self._cells.append([])
        elif tag != "tr" and any(self._open[cell] for cell in _CELLS):
            self._cells[-1].append(" ")
        elif tag in _HEADINGS:
            self.end_block(_HEADINGS[tag] if closing else 0)
        elif tag in _LINES or any(self._open[group] for group in _GROUPS):
            self._end_line()
        else:
            self.end_block()

    def _end_line(self) -> None:
        cells = (" ".join(_INVISIBLE.sub("", "".join(cell)).split()) for cell in self._cells)
        line = _TASK_BOX.sub("", CELL_SEPARATOR.join(filter(None, cells)))
        if any(character.isalnum() for character in line):
            self._lines.append(line)
        self._cells = [[]]
