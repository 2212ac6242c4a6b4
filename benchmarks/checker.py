"""The checker's speed, capacity and memory: python -m benchmarks.checker [--visitors N] [--seconds S]"""

import argparse
import itertools
import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import django
import psutil

PAUSE_SECONDS = 0.5  # between one visitor's sentences, about as long as a model takes to write one


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=100, help="how many ask at once in the overload")
    parser.add_argument("--seconds", type=float, default=10, help="how long the overload lasts")
    options = parser.parse_args()

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
    django.setup()
    from agent.proof import check, checker_status, warm_up
    from benchmarks.labelled_claims import SAMPLE_CLAIMS, read_cases
    from knowledge.text.sentences import split_sentences

    if checker_status().kind != "model":
        sys.exit(checker_status().advice)
    warm_up()
    cases = read_cases(SAMPLE_CLAIMS)

    verbatim = [_timed(partial(check, split_sentences(case.evidence[0].text)[0], case.evidence)) for case in cases]
    checked = [_timed(case.verdict) for case in cases]
    print("A stored sentence:         ", _spread(verbatim))
    print("A checked sentence:        ", _spread(checked))
    print("One that reaches the model:", _spread([pair for pair in checked if pair[1].score is not None]))

    paraphrases = [case.verdict for case, (_, verdict) in zip(cases, checked, strict=True) if verdict.score is not None]
    _overload(paraphrases, visitors=options.visitors, seconds=options.seconds)
    print(f"Resident, with the search model: {psutil.Process().memory_info().rss / 2**20:.0f} MB")


def _overload(checks: Sequence[Callable[[], Any]], *, visitors: int, seconds: float) -> None:
    work = itertools.cycle(checks)
    start = time.perf_counter()

    def visit(_: int) -> list[tuple[float, Any]]:
        results = []
        while time.perf_counter() < start + seconds:
            results.append(_timed(next(work)))
            time.sleep(PAUSE_SECONDS)
        return results

    with ThreadPoolExecutor(visitors) as crowd:
        results = [result for results in crowd.map(visit, range(visitors)) for result in results]
    elapsed = time.perf_counter() - start - PAUSE_SECONDS
    judged = sum(verdict.score is not None for _, verdict in results)
    print(
        f"{visitors} visitors at once: {judged / elapsed:.1f} sentences judged a second, "
        f"{len(results) - judged} of {len(results)} gave way, longest wait {max(ms for ms, _ in results):.0f} ms"
    )


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return (time.perf_counter() - start) * 1000, result


def _spread(results: list[tuple[float, Any]]) -> str:
    times = [milliseconds for milliseconds, _ in results]
    return f"median {statistics.median(times):.2f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.2f} ms"


if __name__ == "__main__":
    main()
