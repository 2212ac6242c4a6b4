"""How long a proven sentence trails the model, and the service's memory: python -m benchmarks.first_sentence"""

import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

from benchmarks.service import sample_twin
from tests.support.installation import Installation
from tests.support.provider import Pause, Scripted, ScriptedProvider, Text

CLAIMS = Path(__file__).parent / "data" / "claims.jsonl"
THINKING_SECONDS = 0.3


def main() -> None:
    with ScriptedProvider() as provider, sample_twin(provider.url) as twin, twin.serving():
        health = twin.http.get("/healthz").json()
        print(f"Checker: {health['checker_model']}. Search: {health['embedding_model']}.")
        if delays := sorted(_delays(twin, provider)):
            median, p95 = statistics.median(delays), delays[int(len(delays) * 0.95)]
            print(f"First proven paraphrase, of {len(delays)}: median {median:.0f} ms, 95th percentile {p95:.0f} ms")
        supervisor = psutil.Process(twin.process.pid)
        memory = [process.memory_full_info() for process in [supervisor, *supervisor.children(recursive=True)]]
        print(f"Web worker: {twin.children('spawn_main')[0].memory_info().rss / 1e6:.0f} MB resident")
        print(f"All {len(memory)} processes: {sum(each.rss for each in memory) / 1e6:.0f} MB resident, ", end="")
        print(f"{sum(each.pss for each in memory) / 1e6:.0f} MB with shared pages counted once")


def _delays(twin: Installation, provider: ScriptedProvider) -> Iterator[float]:
    """From the moment that the provider sends a sentence to the moment that the visitor has it."""
    for case in map(json.loads, CLAIMS.read_text().splitlines()):
        if not case["supported"]:
            continue
        sent_at = []

        def script(request: Any, case: Any = case, sent_at: list[float] = sent_at) -> Scripted:
            phrases = [line.removeprefix("- ")[:30] for line in case["passage"].splitlines() if line]
            sent_at.append(time.perf_counter() + THINKING_SECONDS)
            return Scripted([Pause(THINKING_SECONDS), Text(case["sentence"], phrases)])

        provider.script = script
        arrivals = [(time.perf_counter(), data) for name, data in twin.stream("What did she do?") if name == "sentence"]
        arrived_at, sentence = arrivals[0]
        if sentence["status"] == "verified":
            yield (arrived_at - sent_at[0]) * 1000


if __name__ == "__main__":
    main()
