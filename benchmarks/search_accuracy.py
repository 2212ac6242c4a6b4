"""How often the quotes hold the answer: python -m benchmarks.search_accuracy [--misses]

Runs search alone, without the record, on the model that the settings choose. The thresholds were chosen on the odd
lines of the questions, so the figures to report are those of the even ones, and only odd ones are listed as misses.
"""

import argparse
import json
import os
import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import django

from knowledge import sample

DATA = Path(__file__).parent / "data"
NOWHERE = DATA / "questions_nowhere.jsonl"  # asked about each person, whose first name takes the place of {}
PEOPLE = [
    (sample.NAME, sample.DOCUMENTS, [DATA / "questions.jsonl", DATA / "questions_abroad.jsonl", NOWHERE]),
    ("Tomás Arrieta", DATA / "second_person", [DATA / "questions_second_person.jsonl", NOWHERE]),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=Path, help="a folder of Markdown files of your own")
    parser.add_argument("--owner", default=sample.NAME)
    parser.add_argument("--questions", type=Path, help='JSON lines of {"q", "answers": [...]} about those documents')
    parser.add_argument("--misses", action="store_true", help="list the questions whose answer was not quoted")
    options = parser.parse_args()
    if bool(options.documents) != bool(options.questions):
        parser.error("--documents and --questions go together")

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
    django.setup()
    from knowledge.local_models.embedding import retriever
    from knowledge.snapshot import from_folder

    print("Search model:", model.name if (model := retriever()) else "none")
    for owner, folder, files in (
        [(options.owner, options.documents, [options.questions])] if options.documents else PEOPLE
    ):
        snapshot = from_folder(folder, owner=owner)
        for file in files:
            halves = defaultdict(list)
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
                row = json.loads(line)
                started = time.perf_counter()
                quotes = snapshot.quotes(row["q"].replace("{}", owner.split()[0]))
                row["milliseconds"] = (time.perf_counter() - started) * 1000
                row["holds"] = [_holds(f"{quote.excerpt.section} {quote.text}", row["answers"]) for quote in quotes]
                halves["odd" if number % 2 else "even"].append(row)
                if options.misses and number % 2 and row["answers"] and not any(row["holds"]):
                    print("missed:", row["q"])
            for half, rows in halves.items():
                print(f"{owner}, {file.stem}, {half} lines: {_summary(rows)}")


def _holds(text: str, answers: list[str]) -> bool:
    return any(answer.casefold() in text.casefold() for answer in answers)


def _summary(rows: list[dict[str, Any]]) -> str:
    answerable = [row["holds"] for row in rows if row["answers"]]
    others = [row["holds"] for row in rows if not row["answers"]]
    first, three = sum(any(holds[:1]) for holds in answerable), sum(map(any, answerable))
    found = f"first for {first}/{len(answerable)}, within three for {three}, nothing for {answerable.count([])}"
    refused = f"nothing quoted for {others.count([])}/{len(others)} without an answer"
    speed = f"median {statistics.median(row['milliseconds'] for row in rows):.0f} ms"
    return "; ".join([found] * bool(answerable) + [refused] * bool(others) + [speed])


if __name__ == "__main__":
    main()
