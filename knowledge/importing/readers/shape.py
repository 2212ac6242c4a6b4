"""Refuses Markdown whose deepest text would be lost in passages, or that would take long to cut."""

import re

from markdown_it import MarkdownIt

from knowledge.importing.readers.base import MAX_BRACKETS, MAX_NESTED_LISTS, Unreadable, check_table

MAY_BE_DEEP = re.compile(rf"^[ \t>*+\d.)-]{{{MAX_NESTED_LISTS}}}", re.MULTILINE)
TABLE = re.compile(r"^(?=[^\n]*\|)(?P<rule>[ \t|:]*+-[ \t|:-]*+)$(?P<rows>(?:\n[^\n]+)*+)", re.MULTILINE)
NESTING = {"bullet_list", "ordered_list", "blockquote"}


def check_shape(markdown: str) -> None:
    if any(line.count("[") > MAX_BRACKETS for line in markdown.split("\n")):
        raise Unreadable(f"One of its lines has more square brackets than the limit of {MAX_BRACKETS:,}.")
    cells = 0
    for table in TABLE.finditer(markdown):
        columns = len(re.findall("-+", table["rule"]))
        cells += columns * table["rows"].count("\n")
        check_table(columns=columns, cells=cells)
    depth = 0
    blocks = MarkdownIt("commonmark", {"maxNesting": 100}).disable("inline")
    for token in blocks.parse(markdown) if MAY_BE_DEEP.search(markdown) else []:
        depth += token.nesting * (token.type.rpartition("_")[0] in NESTING)
        if depth > MAX_NESTED_LISTS:
            raise Unreadable(f"Its lists or quotes are nested deeper than the limit of {MAX_NESTED_LISTS} levels.")
