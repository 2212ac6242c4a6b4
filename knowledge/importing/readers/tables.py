"""Tables that Markdown cannot hold: merged cells, no header, or a whole CV laid out in cells."""

from bs4 import Tag

BLOCKS = ["p", "div", "ul", "ol", "table", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"]
BETWEEN_CELLS = " · "
BETWEEN_MERGED_ROWS = "; "


def flatten_tables(root: Tag) -> None:
    """Rewrites each such table as one paragraph a row. Rows that share a merged cell share a paragraph."""
    for table in reversed(root.find_all("table")):  # inner tables first
        rows = [list(row.find_all(["td", "th"], recursive=False)) for row in table.find_all("tr")]
        if not _is_plain_grid(rows):
            table.replace_with(_as_paragraphs(table, rows))


def _is_plain_grid(rows: list[list[Tag]]) -> bool:
    return (
        len(rows) > 1
        and all(cell.name == "th" for cell in rows[0])
        and all(len(row) == len(rows[0]) for row in rows)
        and all(_is_one_line(cell) and _rows_spanned(cell) == 1 for row in rows for cell in row)
    )


def _is_one_line(cell: Tag) -> bool:
    return [block.name for block in cell.find_all(BLOCKS) if block.get_text(strip=True)] in ([], ["p"], ["div"])


def _rows_spanned(cell: Tag) -> int:
    span = str(cell.get("rowspan", ""))[:4]
    return int(span) if span.isdecimal() else 1


def _as_paragraphs(table: Tag, rows: list[list[Tag]]) -> Tag:
    result = Tag(name="div")
    if table.caption:
        result.append(table.caption.wrap(Tag(name="p")))
    line: Tag | None = None
    merged_until = 0
    for number, row in enumerate(rows):
        if number >= merged_until:
            line = None
        merged_until = max([merged_until, *(number + _rows_spanned(cell) for cell in row)])
        separator = BETWEEN_MERGED_ROWS
        for cell in [cell for cell in row if cell.get_text(strip=True)]:
            opening = cell if _is_one_line(cell) else _opening_paragraph(cell)
            if opening is not None:
                if line is None:
                    line = Tag(name="p")
                    result.append(line)
                else:
                    line.append(separator)
                line.append(_inline(opening))
            if opening is not cell:
                cell.name = "div"
                result.append(cell)
                line = None
            separator = BETWEEN_CELLS
    return result


def _opening_paragraph(cell: Tag) -> Tag | None:
    """A longer cell's first line, which belongs with the dates or the label beside it."""
    first = next(child for child in cell.children if child.get_text(strip=True))
    return first if isinstance(first, Tag) and first.name == "p" else None


def _inline(element: Tag) -> Tag:
    for block in [element, *element.find_all(BLOCKS)]:
        block.name = "span"
    for line_break in element.find_all("br"):
        line_break.replace_with(" ")
    return element
