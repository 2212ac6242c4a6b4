"""How often the quotes hold the answer: python -m benchmarks.search_accuracy [--misses]

Runs on the search model that the settings choose. The thresholds were chosen on the odd lines of the questions,
so the figure to report is that of the even ones.
"""

import argparse
import json
import os
from pathlib import Path
from typing import Any

import django

from knowledge import sample

QUESTIONS = Path(__file__).parent / "data" / "questions.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=Path, default=sample.DOCUMENTS, help="a folder of Markdown files")
    parser.add_argument("--owner", default=sample.NAME)
    parser.add_argument("--questions", type=Path, default=QUESTIONS, help='JSON lines of {"q", "answers": [...]}')
    parser.add_argument("--misses", action="store_true", help="list the questions whose answer was not quoted")
    options = parser.parse_args()

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
    django.setup()
    from knowledge.local_models.embedding import embedding_status
    from knowledge.snapshot import from_folder

    snapshot = from_folder(options.documents, owner=options.owner)
    rows = [json.loads(line) for line in options.questions.read_text(encoding="utf-8").splitlines()]
    for row in rows:
        quotes = snapshot.quotes(row["q"])
        holds = [_holds(f"{quote.excerpt.section} {quote.text}", row["answers"]) for quote in quotes]
        row.update(found=any(holds), first=any(holds[:1]), chars=sum(len(quote.text) for quote in quotes))
        if options.misses and row["answers"] and not row["found"]:
            print("missed:", row["q"])

    print("Search model:", embedding_status().name)
    for name, part in [("odd lines", rows[0::2]), ("even lines", rows[1::2]), ("all", rows)]:
        print(f"{name:>10}: {_summary(part)}")


def _holds(text: str, answers: list[str]) -> bool:
    return any(answer.casefold() in text.casefold() for answer in answers)


def _summary(rows: list[dict[str, Any]]) -> str:
    answerable = [row for row in rows if row["answers"]]
    others = [row for row in rows if not row["answers"]]
    found, first, chars = (sum(row[key] for row in answerable) for key in ("found", "first", "chars"))
    return (
        f"answer quoted for {found}/{len(answerable)}, in the first quote for {first}, "
        f"{chars // max(len(answerable), 1)} characters on average; "
        f"nothing quoted for {sum(not row['chars'] for row in others)}/{len(others)} unanswerable"
    )


if __name__ == "__main__":
    main()
