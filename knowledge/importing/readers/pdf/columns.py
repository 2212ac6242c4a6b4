"""Reading order: columns one after the other, while dates and labels stay with the text beside them."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from knowledge.importing.readers.pdf.lines import PdfLine

Row = list[PdfLine]
Column = list[Row]

YEAR = re.compile(r"\b(19|20)\d\d\b")
MIN_COLUMN_LINES = 3
PROSE_WORDS = 5
NARROW = 0.55  # the widest that a side bar is, against the text beside it
SECTION_SIZE = 1.3  # times the size of the other text
MAX_GUTTERS = 8  # tried for each part of a page


def reading_order(lines: list[PdfLine]) -> list[Column]:
    rows = rows_of(lines)
    for gutter in _gutters(lines):
        # A row that crosses the gutter, such as a title, ends the columns above it.
        bands = [
            [line for row in band for line in row]
            for _, band in groupby(rows, key=lambda row: any(line.left < gutter < line.right for line in row))
        ]
        parts = [_split(band, gutter) for band in bands]
        if any(len(part) == 2 for part in parts):
            return [column for part in _rejoined(parts) for column in reading_order(part)]
    return [rows] if rows else []


def with_side_bars_first(pages: list[list[Column]]) -> list[Column]:
    """Else a side bar would read as a part of the job before it, or cut in two a job that runs on to the next page."""
    columns = [(column, any(_is_beside(column, other) for other in page)) for page in pages for column in page]
    bars = [column for column, is_bar in columns if is_bar]
    rest = [column for column, is_bar in columns if not is_bar]
    first = next((place for place, column in enumerate(rest) if bars and _is_beside(bars[0], column)), len(rest))
    if not pages or first >= len(pages[0]):  # it starts on a later page, so it is a part of the text
        return [column for column, _ in columns]
    return [*rest[:first], *bars, *rest[first:]]


def _is_beside(narrow: Column, wide: Column) -> bool:
    (left, right), (start, end) = ((min(r[0].left for r in c), max(r[-1].right for r in c)) for c in (narrow, wide))
    overlap = min(narrow[0][0].y, wide[0][0].y) - max(narrow[-1][0].y, wide[-1][0].y)
    return right - left < NARROW * (end - start) and (right < start or end < left) and overlap > 0


def rows_of(lines: list[PdfLine]) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(lines, key=lambda line: -line.y):
        if rows and line.is_level_with(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _gutters(lines: list[PdfLine]) -> list[float]:
    """Places just left of where several lines start, those that cut the fewest lines first."""
    starts = Counter(round(line.left) for line in lines)
    places = [
        start - 2.0
        for start in starts
        if starts[start] + starts[start + 1] >= 2 and sum(line.right < start for line in lines) >= MIN_COLUMN_LINES
    ]
    return sorted(places, key=lambda x: (sum(line.left < x < line.right for line in lines), x))[:MAX_GUTTERS]


def _split(band: list[PdfLine], gutter: float) -> list[list[PdfLine]]:
    left = [line for line in band if line.right <= gutter]
    right = [line for line in band if line.left >= gutter]
    return [left, right] if len(left) + len(right) == len(band) and _are_columns(left, right) else [band]


def _rejoined(parts: list[list[list[PdfLine]]]) -> list[list[PdfLine]]:
    """Neighbouring bands that had no columns are one again."""
    result: list[list[PdfLine]] = []
    for is_split, group in groupby(parts, key=lambda part: len(part) == 2):
        sides = [side for part in group for side in part]
        result += sides if is_split else [[line for side in sides for line in side]]
    return result


def _are_columns(left: list[PdfLine], right: list[PdfLine]) -> bool:
    if min(len(left), len(right)) < MIN_COLUMN_LINES:
        return False
    if _each_has_sections(left, right):
        return True
    minor, major = sorted([left, right], key=lambda side: sum(len(line.text) for line in side))
    if sum(len(line.text.split()) >= PROSE_WORDS and not YEAR.search(line.text) for line in minor) > len(minor) / 2:
        return True
    level = sum(any(line.is_level_with(other) for other in major) for line in minor) / len(minor)
    dated = sum(bool(YEAR.search(line.text)) for line in minor) / len(minor)
    if _is_side_bar(minor, major, dated=dated > 0.15):
        return True
    if dated >= 0.3 and level >= 0.6:
        return False
    # Programs draw a column in one go, and a table row by row.
    right_edge = max(line.right for line in left)
    drawn = sorted([*left, *right], key=lambda line: line.position)
    switches = sum((a.left < right_edge) != (b.left < right_edge) for a, b in pairwise(drawn))
    return switches <= 2 or level < 0.6


def _each_has_sections(left: list[PdfLine], right: list[PdfLine]) -> bool:
    """Large headings on both sides, as with studies beside jobs. Dates or labels beside their text have none."""
    large = SECTION_SIZE * median(line.size for line in [*left, *right])
    first, second = (
        [line for line in side if line.size >= large and not YEAR.search(line.text)] for side in (left, right)
    )
    if min(len(first), len(second)) < 2:
        return False
    start = min(line.left for line in second)
    return not any(line.right < start and YEAR.search(line.text) for line in right)  # those are the left side's dates


def _is_side_bar(minor: list[PdfLine], major: list[PdfLine], *, dated: bool) -> bool:
    """Dates and labels stand beside the start of what they belong to. A side bar goes its own way."""
    minor, major = (sorted(side, key=lambda line: -line.y) for side in (minor, major))
    wrapped = [
        line
        for above, line in pairwise(major)
        if line.text[0].islower() and len(above.text.split()) >= PROSE_WORDS and above.text[-1] not in ".!?"
    ]
    intruding = sum(any(map(line.is_level_with, wrapped)) for line in minor if not line.text[0].islower())
    tops = [minor[0], major[0]]
    headed = all(top.bold and len(top.text.split()) <= 3 and not YEAR.search(top.text) for top in tops)
    if dated:
        return headed and intruding >= 2 and not YEAR.search(minor[1].text)
    entry_starts = [line for line in major if line.starts_bold]
    own_headings = [line for line in minor if line.bold and not any(map(line.is_level_with, entry_starts))]
    return intruding >= 2 or (headed and bool(intruding or own_headings) and not all(line.bold for line in minor))
