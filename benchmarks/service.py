"""What the benchmarks of the running service share: a twin on a scratch database, and side-by-side timing."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

from knowledge import sample
from tests.support.installation import Installation

WARM_UP_ROUNDS = 20


@contextmanager
def scratch_database() -> Iterator[str]:
    server = os.environ.get("DATABASE_URL") or sys.exit("Set DATABASE_URL to a PostgreSQL server of your own.")
    name = f"twin_benchmark_{uuid4().hex[:8]}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def sample_twin(provider_url: str, *, copies: int = 1, **settings: str) -> Iterator[Installation]:
    """Set up with the harbour note and the sample person, on the best models at hand, and not yet serving."""
    defaults = {
        "ANTHROPIC_API_KEY": "scripted",
        "TWIN_REUSE_ANSWERS": "false",
        "ANTHROPIC_BASE_URL": provider_url,
        "TWIN_DAILY_BUDGET_USD": "1000",
        "TWIN_RATE_LIMIT": "100000/10m",
        "TWIN_EMBEDDING_MODEL": os.environ.get("TWIN_EMBEDDING_MODEL", ""),
        "TWIN_CHECKER_MODEL": os.environ.get("TWIN_CHECKER_MODEL", ""),
    }
    with TemporaryDirectory() as folder:
        documents = Path(folder, "documents")
        documents.mkdir()
        for copy in range(copies):
            for path in sample.DOCUMENTS.glob("*.md"):
                (documents / f"{copy}-{path.name}").write_text(f"{path.read_text()}\nCopy {copy}.\n")
        twin = Installation(folder, **defaults | settings).set_up()
        twin.run("import", "--publish", documents)
        yield twin


def median_milliseconds(contestants: Mapping[str, Callable[[], object]], *, rounds: int) -> dict[str, float]:
    """They take turns, so that whatever else the machine does weighs on all alike."""
    times: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(WARM_UP_ROUNDS + rounds):
        for name, contestant in contestants.items():
            started = time.perf_counter()
            contestant()
            times[name].append((time.perf_counter() - started) * 1000)
    return {name: statistics.median(taken[WARM_UP_ROUNDS:]) for name, taken in times.items()}
