"""How well job advertisements are set beside their evidence: `python -m benchmarks.matching [--show tuning]`."""

import argparse
import os
import re
import time
from collections import Counter, defaultdict
from pathlib import Path

import django
import yaml

from knowledge import sample

DATA = Path(__file__).parent / "data"
PEOPLE = {"first": (sample.DOCUMENTS, sample.NAME), "second": (DATA / "second_person", "Tomás Arrieta")}
MARK = re.compile(r"\[([^|\]]+)\|([^\]]*)\]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", choices=["tuning"], help="print the rows of the tuning half that went wrong")
    show = parser.parse_args().show

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
    django.setup()
    from agent.matching import evidence_for, requirements_in
    from knowledge.languages.detection import detect_language
    from knowledge.local_models.entailment import entailers
    from knowledge.snapshot import from_folder

    people = {name: from_folder(folder, owner=owner) for name, (folder, owner) in PEOPLE.items()}
    halves: dict[str, Counter[str]] = defaultdict(Counter)
    entailers()
    seconds = []
    processor = time.process_time()
    for case in yaml.safe_load((DATA / "advertisements.yaml").read_text()):
        text, count, started = MARK.sub(r"\1", case["text"]), halves[case["half"]], time.perf_counter()
        language = detect_language(text)
        texts = requirements_in(text, language)
        rows = dict(zip(texts, evidence_for(texts, knowledge=people[case["person"]], language=language), strict=True))
        seconds.append(time.perf_counter() - started)
        marks = MARK.findall(case["text"])
        faults = [f"no requirement: {row}" for row in rows if not any(words in row for words, _ in marks)]
        count.update(rows=len(rows), stray=len(faults), marked=len(marks))
        for words, answers in marks:
            shown = " ".join(each.text for row, found in rows.items() if words in row for each in found.sentences)
            is_read = any(words in row for row in rows)
            is_right = any(answer.lower() in shown.lower() for answer in answers.split(";")) if answers else not shown
            count.update(["read"] * is_read + (["has", *["found"] * is_right] if answers else ["lacks"]))
            count.update(invented=not (answers or is_right))
            faults += (
                [] if is_read and is_right else [f"{words}: {shown or 'nothing'}" if is_read else f"unread: {words}"]
            )
        if show == case["half"]:
            print(*faults, sep="\n")
    for half, count in halves.items():
        print(
            f"{half}: read {count['read']}/{count['marked']} requirements, and {count['stray']} rows that are none; "
            f"evidence for {count['found']}/{count['has']}, and for {count['invented']}/{count['lacks']} that have none"
        )
    print(f"median {sorted(seconds)[len(seconds) // 2]:.1f} s, longest {max(seconds):.1f} s")
    print(f"processor time {(time.process_time() - processor) / len(seconds):.1f} s an advertisement")


if __name__ == "__main__":
    main()
