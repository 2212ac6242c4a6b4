"""Whether a run's process lives: it holds a lock, which its death frees at once, on whichever node it ran."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import FileLock, Timeout

RUN_LOCKS = 0x6576616C  # "eval"


@contextmanager
def holding(run_id: int) -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(_file(run_id)):
            yield
        _file(run_id).unlink(missing_ok=True)
        return
    # A connection of its own, since a turn closes the usual one between its steps.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own:
        own.cursor().execute("SELECT pg_advisory_lock(%s::int, %s::int)", [RUN_LOCKS, run_id])
        yield


def is_held(run_id: int) -> bool:
    if connection.vendor == "sqlite":
        try:
            with FileLock(_file(run_id), blocking=False):
                _file(run_id).unlink(missing_ok=True)
        except Timeout:
            return True
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s::int, %s::int)", [RUN_LOCKS, run_id])
        return not cursor.fetchone()[0]


def _file(run_id: int) -> Path:
    return settings.TWIN_DATA_DIR / f"run-{run_id}.lock"
