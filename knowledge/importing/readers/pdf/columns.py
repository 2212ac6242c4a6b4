"""Reading order: columns one after the other, while dates and labels stay with the text beside them."""

import re
from collections import Counter
from itertools import groupby, pairwise

from knowledge.importing.readers.pdf.lines import Line

Row = list[Line]
Column = list[Row]

YEAR = re.compile(r"\b(19|20)\d\d\b")
MIN_COLUMN_LINES = 3
PROSE_WORDS = 5
MAX_GUTTERS = 8  # tried for each part of a page


def reading_order(lines: list[Line]) -> list[Column]:
    rows = _rows(lines)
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


def _rows(lines: list[Line]) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(lines, key=lambda line: -line.y):
        if rows and line.is_level_with(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _gutters(lines: list[Line]) -> list[float]:
    """Places just left of where several lines start, those that cut the fewest lines first."""
    starts = Counter(round(line.left) for line in lines)
    places = [
        start - 2.0
        for start in starts
        if starts[start] + starts[start + 1] >= 2 and sum(line.right < start for line in lines) >= MIN_COLUMN_LINES
    ]
    return sorted(places, key=lambda x: (sum(line.left < x < line.right for line in lines), x))[:MAX_GUTTERS]


def _split(band: list[Line], gutter: float) -> list[list[Line]]:
    left = [line for line in band if line.right <= gutter]
    right = [line for line in band if line.left >= gutter]
    return [left, right] if len(left) + len(right) == len(band) and _are_columns(left, right) else [band]


def _rejoined(parts: list[list[list[Line]]]) -> list[list[Line]]:
    """Neighbouring bands that had no columns are one again."""
    result: list[list[Line]] = []
    for is_split, group in groupby(parts, key=lambda part: len(part) == 2):
        sides = [side for part in group for side in part]
        result += sides if is_split else [[line for side in sides for line in side]]
    return result


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if min(len(left), len(right)) < MIN_COLUMN_LINES:
        return False
    minor, major = sorted([left, right], key=lambda side: sum(len(line.text) for line in side))
    if sum(len(line.text.split()) >= PROSE_WORDS and not YEAR.search(line.text) for line in minor) > len(minor) / 2:
        return True
    level = sum(any(line.is_level_with(other) for other in major) for line in minor) / len(minor)
    dated = sum(bool(YEAR.search(line.text)) for line in minor) / len(minor)
    if dated >= 0.3 and level >= 0.6:
        return False
    # Programs draw a column in one go, and a table row by row.
    right_edge = max(line.right for line in left)
    drawn = sorted([*left, *right], key=lambda line: line.position)
    switches = sum((a.left < right_edge) != (b.left < right_edge) for a, b in pairwise(drawn))
    return switches <= 2 or level < 0.6
