"""How long the deepest, widest and most accented files take to be read and cut into passages, or refused."""

import time

from knowledge.importing.readers import Unreadable, read
from knowledge.importing.readers.base import MAX_BRACKETS, MAX_CELLS, MAX_COLUMNS, MAX_DEPTH
from knowledge.text.passages import cut_passages

ROWS = MAX_CELLS // MAX_COLUMNS
FILES = {
    "deepest.html": ("<div>" * (MAX_DEPTH - 5) + "Text" + "</div>" * (MAX_DEPTH - 5)) * 6,
    "too-deep.html": "<div>" * 50_000 + "Text",
    "deep.md": "<div>" * 50_000 + "Text",
    "accents.md": "a" + "\u0301\u0316" * 200_000,
    "accents.html": "<p>a" + "&#769;&#790;" * 100_000,
    "brackets.md": ("[" * MAX_BRACKETS + "a\n") * 10,
    "too-many-[.md": "[" * 100_000,
    "widest.html": "<table>" + ("<tr>" + "<td>x" * MAX_COLUMNS) * ROWS,
    "widest.md": "|a" * MAX_COLUMNS + "\n" + "|-" * MAX_COLUMNS + ("\n" + "|x" * MAX_COLUMNS) * ROWS,
    "too-wide.html": "<table><tr>" + "<td>x" * 50_000,
}


def main() -> None:
    for name, text in FILES.items():
        start = time.perf_counter()
        try:
            outcome = f"{len(cut_passages(read(text.encode(), name=name)[0].markdown))} passages"
        except Unreadable as refusal:
            outcome = str(refusal)
        print(f"{name:14} {time.perf_counter() - start:4.1f} s  {outcome}")


if __name__ == "__main__":
    main()
