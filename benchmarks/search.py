"""Search time by size: python -m benchmarks.search

Bars: 10,000 passages within 50 ms at the 95th percentile, and at most ten times the time of 1,000.
Runs on the search model that the settings choose, in a scratch database. Each question is embedded for real. The
passages get random vectors, which take as long to compare and spare minutes of embedding.
"""

import json
import os
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import django
import numpy as np
from numpy.typing import NDArray

from knowledge import sample

SIZES = [200, 1_000, 10_000]  # 200 passages are about what fits in the prompt
PASSAGES_IN_DOCUMENT = 20
BAR_MS = 50
QUESTIONS = Path(__file__).parent / "data" / "questions.jsonl"


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="twin_site.settings", TWIN_DATA_DIR=scratch, DATABASE_URL="")
        django.setup()
        slowest = measure()
    growth = slowest[10_000] / slowest[1_000]
    print(f"Ten times the passages take {growth:.1f} times as long.")
    return 0 if slowest[10_000] <= BAR_MS and growth <= 10 else 1


def measure() -> dict[int, float]:
    from knowledge.local_models.embedding import Embedder, retriever
    from knowledge.services import save_document
    from knowledge.snapshot import published
    from twin_site.database import migrate_if_needed

    migrate_if_needed()
    print("Search model:", model.name if (model := retriever()) else "none")
    questions = [json.loads(line)["q"] for line in QUESTIONS.read_text(encoding="utf-8").splitlines()]
    write, slowest = writer(PASSAGES_IN_DOCUMENT), {}
    for start, size in zip([0, *SIZES], SIZES, strict=False):
        for number in range(start, size, PASSAGES_IN_DOCUMENT):
            save_document(source=f"post-{number}", title=f"Post {number}", markdown=write(), publish=True)
        with mock.patch.object(Embedder, "embed", _random_vectors):
            snapshot = published()
            save_document(source="post-0", title="Post 0", markdown=write(), publish=True)
            rebuild = _milliseconds(published)
        times = [_milliseconds(partial(snapshot.search, question)) for question in questions * 3]
        slowest[size] = float(np.percentile(times, 95))
        print(
            f"{len(snapshot.excerpts):>6} passages: median {np.median(times):.1f} ms, p95 {slowest[size]:.1f} ms; "
            f"index after an edit {rebuild:.0f} ms"
        )
    return slowest


def writer(passages: int) -> Callable[[], str]:
    """Writes documents of the sample's words, among invented ones so that the vocabulary grows as a real one does."""
    chance = random.Random(0)
    common = re.findall(r"[a-z]+", " ".join(p.read_text(encoding="utf-8") for p in sorted(sample.DOCUMENTS.iterdir())))
    rare = ["".join(chance.choices("aeioubdklmnprst", k=chance.randint(5, 12))) for _ in range(40_000)]

    def sentence() -> str:
        return " ".join(chance.choices(rare, k=2) + chance.choices(common, k=12)).capitalize() + "."

    return lambda: "\n\n".join(" ".join(sentence() for _ in range(4)) for _ in range(passages))


def _random_vectors(model: Any, texts: Sequence[str]) -> NDArray[np.float32]:
    rows = np.random.default_rng(len(texts)).standard_normal((len(texts), model.dimensions), dtype=np.float32)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    sys.exit(main())
