"""The file: gzipped JSON lines. A header comes first, then for each table its columns and its rows.

Django's own dumpdata would round times to milliseconds, and loaddata knows only the present release's models.
"""

import base64
import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

FORMAT = "twin backup"
FORMAT_VERSION = 1

Migration = tuple[str, str]  # app and name


class BackupError(Exception):
    """The message is one line for the owner."""


class _LosslessEncoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        if isinstance(value, bytes | memoryview):
            return base64.b64encode(value).decode()
        return value.isoformat() if isinstance(value, datetime | time) else super().default(value)


def write(path: Path, *, migrations: Iterable[Migration], entries: Iterable[object]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not _is_backup(path):
        raise BackupError(f"{path} exists and is no backup, so it is left alone. Choose another name.")
    header = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "release": version("twin"),
        "made_at": timezone.now(),
        "migrations": sorted(migrations),
    }
    encode = _LosslessEncoder().encode
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            with gzip.open(draft, "wt", compresslevel=6) as lines:
                print(encode(header), file=lines)
                lines.writelines(encode(entry) + "\n" for entry in entries)
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            draft.replace(path)
    except OSError as error:
        raise BackupError(f"{path} cannot be written: {error.strerror}.") from error


def read(path: Path) -> tuple[set[Migration], Iterator[Any]]:
    """The migrations that shaped the tables, and the entries. A damaged file may raise as late as its last entry."""
    entries = _entries(path)
    match next(entries, None):
        case {"format": kind, "version": number, "migrations": list(migrations)} if kind == FORMAT:
            if number != FORMAT_VERSION:
                raise BackupError(f"{path} was made by a later release. Upgrade the twin first.")
            return set(map(tuple, migrations)), entries
    raise BackupError(f"{path} is not a backup of a twin.")


def _entries(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise BackupError(f"{path} is damaged, or not a backup of a twin.") from error
    except OSError as error:
        raise BackupError(f"{path} cannot be read: {error.strerror}.") from error


def _is_backup(path: Path) -> bool:
    try:
        return path.is_file() and bool(read(path))
    except BackupError:
        return False
