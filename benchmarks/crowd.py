"""Many streams at once, each five seconds at the provider: python -m benchmarks.crowd [--visitors N] [--workers N]

On SQLite, or on a scratch database of the server in DATABASE_URL.
"""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

from benchmarks.service import WARM_UP_ROUNDS, sample_twin, scratch_database
from tests.support.installation import FACT, QUESTION, Installation
from tests.support.provider import Pause, Scripted, ScriptedProvider, Text, says

PROVIDER_SECONDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=200)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()

    with (
        scratch_database() if os.environ.get("DATABASE_URL") else nullcontext("") as database,
        ScriptedProvider() as provider,
        sample_twin(provider.url, DATABASE_URL=database) as twin,
        twin.serving("--workers", options.workers),
    ):
        provider.will(says(FACT))
        for visitor in range(WARM_UP_ROUNDS):
            _seconds_for(twin, visitor)
        # Word by word, since every event of a stream costs the twin time.
        words = [Text(f"{word} ", [FACT]) for word in FACT.split()]
        provider.will(Scripted([step for word in words for step in (Pause(PROVIDER_SECONDS / len(words)), word)]))
        with ThreadPoolExecutor(options.visitors) as crowd:
            seconds = sorted(crowd.map(partial(_seconds_for, twin), range(options.visitors)))
    p95 = seconds[int(len(seconds) * 0.95)]
    print(f"All {len(seconds)} answered. 95th percentile: {p95:.1f} s, {p95 / PROVIDER_SECONDS:.2f} × the provider")


def _seconds_for(twin: Installation, visitor: int) -> float:
    started = time.perf_counter()
    *_, (event, reply) = twin.stream(f"{QUESTION} I am visitor {visitor}.")
    assert (event, reply["text"]) == ("done", FACT)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
