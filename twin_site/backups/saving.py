"""Making a backup, also while the twin serves."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps.registry import Apps
from django.db import connection

from twin_site.backups import archive, schema

# A session would let the file's reader log in. The results of finished background tasks are only a log.
LEFT_OUT = {"sessions.session", "django_q.task"}


def back_up(*, path: Path) -> None:
    """Does not migrate first, so it also serves as the way back from an upgrade."""
    with _one_moment():
        migrations = schema.applied_migrations()
        if not migrations:
            raise archive.BackupError("There is no twin in this database. See DATABASE_URL and TWIN_DATA_DIR.")
        apps = schema.models_after(migrations, subject="The database")
        archive.write(path, migrations=migrations, entries=_entries(apps))


def _entries(apps: Apps) -> Iterator[object]:
    for model in schema.tables(apps):
        if model._meta.label_lower not in LEFT_OUT:
            columns = [field.attname for field in model._meta.local_fields]
            yield {"model": model._meta.label_lower, "columns": columns}
            yield from model._base_manager.order_by("pk").values_list(*columns).iterator(chunk_size=100)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every query sees the same state, and no writer has to wait. On SQLite, atomic() would take the write lock."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
