"""A turn touches the database in short steps, and holds no connection in between."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection, transaction


@contextmanager
def database_step() -> Iterator[None]:
    try:
        yield
    finally:
        if not connection.in_atomic_block:
            connection.close()


@contextmanager
def quick_transaction() -> Iterator[None]:
    """Does not wait for PostgreSQL's disk. A crash of that server can undo it, until any other commit has followed."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            execute("SET LOCAL synchronous_commit = off")
        yield


def execute(statement: str, **values: object) -> int:
    """Returns how many rows it changed. For what every turn runs: the ORM takes longer to build it than that takes."""
    with connection.cursor() as cursor:
        cursor.execute(statement, {name: _as_stored(value) for name, value in values.items()})
        return cursor.rowcount


def _as_stored(value: object) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value
