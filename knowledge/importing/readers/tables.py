"""Tables that Markdown cannot hold: merged cells, no header, or a whole CV laid out in cells."""

import re

from bs4 import Tag

from knowledge.text.table_rows import is_mark

BLOCKS = ["p", "div", "ul", "ol", "table", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"]
BETWEEN_CELLS = " · "
BETWEEN_MERGED_ROWS = "; "
EMPTY_CELL = "–"


def flatten_tables(root: Tag) -> None:
    """Rewrites each such table as one paragraph a row. Rows that share a merged cell share a paragraph."""
    for table in reversed(root.find_all("table")):  # inner tables first
        rows = [list(row.find_all(["td", "th"], recursive=False)) for row in table.find_all("tr")]
        if _is_two_columns_of_text(rows):
            rows = [[row[side]] for side in (0, 1) for row in rows]
        elif _is_regular(rows):
            _keep_columns_apart(rows)
        if not _is_plain_grid(rows):
            table.replace_with(_as_paragraphs(table, rows))


def _is_two_columns_of_text(rows: list[list[Tag]]) -> bool:
    """A side bar beside the main text, each with its own headings, and cut into rows only to line them up."""
    return len(rows) > 1 and all(len(row) == 2 for row in rows) and all(cell.find(BLOCKS[-6:]) for cell in rows[0])


def _is_regular(rows: list[list[Tag]]) -> bool:
    return len(rows) > 1 and len(rows[0]) > 2 and all(len(row) == len(rows[0]) for row in rows)


def _keep_columns_apart(rows: list[list[Tag]]) -> None:
    """Beside an empty cell, only the header or the place says which column a value is in."""
    texts = [[cell.get_text(strip=True) for cell in row] for row in rows]
    used = [any(column) for column in zip(*texts, strict=True)]
    if _opens_with_header(rows[0], texts):
        for cell in rows[0]:
            cell.name = "th"
        if not _is_plain_grid(rows):
            for row, cells in zip(rows[1:], texts[1:], strict=True):
                for cell, text, label in list(zip(row, cells, texts[0], strict=True))[1:]:
                    if text and label and not all(cells):
                        (_opening_paragraph(cell) or cell).insert(0, f"{label}: ")
    elif all(_is_one_line(cell) for row in rows for cell in row):
        for row, cells in zip(rows, texts, strict=True):
            filled = [position for position, text in enumerate(cells) if text] or [0]
            for position in range(filled[0], filled[-1]):
                if used[position] and not cells[position]:
                    row[position].string = EMPTY_CELL


def _opens_with_header(first: list[Tag], texts: list[list[str]]) -> bool:
    """Word and hand-written HTML seldom mark a header as one."""
    if all(cell.name == "th" for cell in first):
        return True
    header, body = texts[0][1:], [cell for row in texts[1:] for cell in row[1:]]
    if not all(header) or all(body) or not any(body) or any(map(is_mark, header)):
        return False
    is_bold = all(cell.find(["b", "strong"]) for cell in first[1:])
    figures_under_words = all(re.search(r"\d", cell) for cell in body if cell) and (
        all(re.fullmatch(r"\D+|Q\d|(19|20)\d\d", cell) for cell in header)
    )
    return not texts[0][0] or is_bold or figures_under_words or any(map(is_mark, body))


def _is_plain_grid(rows: list[list[Tag]]) -> bool:
    return (
        len(rows) > 1
        and all(cell.name == "th" for cell in rows[0])
        and all(len(row) == len(rows[0]) for row in rows)
        and all(_is_one_line(cell) and _rows_spanned(cell) == 1 for row in rows for cell in row)
    )


def _is_one_line(cell: Tag) -> bool:
    return [block.name for block in _inside(cell, BLOCKS) if block.get_text(strip=True)] in ([], ["p"], ["div"])


def _inside(element: Tag, names: list[str]) -> list[Tag]:
    """As find_all, which takes longer to set up than a cell takes to read."""
    return [each for each in element.descendants if isinstance(each, Tag) and each.name in names]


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
    for block in [element, *_inside(element, BLOCKS)]:
        block.name = "span"
    for line_break in _inside(element, ["br"]):
        line_break.replace_with(" ")
    return element
