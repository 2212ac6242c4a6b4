"""A table's row as one line of text."""


def is_mark(cell: str) -> bool:
    """A cross, a tick or a checkbox, which says nothing without its column."""
    return cell.lower() in {"x", "v", "[x]", "[ ]"} or (0 < len(cell) <= 5 and not any(map(str.isalnum, cell)))


def labelled(cells: list[str], header: list[str]) -> list[str]:
    """Where a row has gaps or marks, each cell after the first gets the name of its column: "Expert: x"."""
    if not header or all(cell and not is_mark(cell) for cell in cells):
        return cells
    labels = ["", *header[1:], *[""] * len(cells)]
    return [f"{label}: {cell}" if label and cell else cell for label, cell in zip(labels, cells, strict=False)]
