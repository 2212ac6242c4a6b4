"""How often the checker is right: python -m benchmarks.proof_accuracy [--errors] [FILE...]

Without a file, on the claims about three invented people in benchmarks/data. A file holds JSON lines of
{"evidence", "claim", "supported"}, with a "group" for rows that belong together. The thresholds were chosen on the
tuning half, so the figure to report is that of the held-out one.
"""

import argparse
import os
from pathlib import Path

import django


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the claims that the checker gets wrong")
    options = parser.parse_args()

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
    django.setup()
    from agent.proof import checker_status
    from benchmarks.labelled_claims import DATA, read_cases

    print("Checker:", checker_status().name)
    for path in options.files or sorted(DATA.glob("claims*.jsonl")):
        print(path.name)
        halves: dict[bool, list[tuple[bool, bool]]] = {False: [], True: []}
        for case in read_cases(path):
            verdict = case.verdict()
            halves[case.held_out].append((case.supported, verdict.supported))
            if options.errors and verdict.supported != case.supported:
                print(f"    {'passed' if verdict.supported else 'withheld'}: {case.claim} ({verdict.reason})")
        for name, results in [
            ("tuning", halves[False]),
            ("held out", halves[True]),
            ("all", halves[False] + halves[True]),
        ]:
            print(f"{name:>10}: {_summary(results)}", flush=True)


def _summary(results: list[tuple[bool, bool]]) -> str:
    """Each result is a label with its verdict."""
    caught = [not verdict for label, verdict in results if not label]
    kept = [verdict for label, verdict in results if label]
    if not caught or not kept:
        return "needs both true and false claims"
    balanced = (sum(caught) / len(caught) + sum(kept) / len(kept)) / 2
    return f"caught {sum(caught)}/{len(caught)} false, kept {sum(kept)}/{len(kept)} true, balanced {balanced:.1%}"


if __name__ == "__main__":
    main()
