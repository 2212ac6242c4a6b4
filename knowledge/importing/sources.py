"""Brings files, folders and addresses in as documents. A source that fails is reported, and the rest still go in."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlsplit

from django.contrib.auth.models import User
from django.db import transaction

from knowledge import services
from knowledge.importing import fetching
from knowledge.importing.readers import FORMATS, SUFFIXES, UNREAD_DOCUMENTS, Reading, Unreadable, read
from knowledge.importing.readers.base import MAX_FILE_BYTES, Progress, no_progress, tidy
from knowledge.models import Document, ImportMark, Version
from knowledge.publishing import changes as publishing
from knowledge.text.passages import cut_passages

NOT_CONTENT = {"node_modules", "__pycache__", "__MACOSX"}


class Result(StrEnum):
    NEW = "new"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FAILED = "failed"


@dataclass(frozen=True, kw_only=True)
class Imported:
    name: str  # the file or address
    result: Result
    version: Version | None = None  # None where nothing came of it that could be published
    marked_draft: bool = False  # by its front matter
    notes: tuple[str, ...] = ()  # why it failed, or what else the person should know


def import_path(
    path: str | Path, *, publish: bool, report: Callable[[Imported], None] = lambda outcome: None
) -> list[Imported]:
    """Imports a file, or a folder's files in sorted order. `report` hears of each document as soon as it is in."""
    path = Path(path)
    outcomes = []
    for outcome in _import_folder(path) if os.path.isdir(path) else _import_file(path):  # noqa: PTH112 (never raises)
        outcomes.append(publish_outcome(outcome) if publish else outcome)
        report(outcomes[-1])
    return outcomes


def import_upload(*, name: str, data: bytes, by: User | None, progress: Progress = no_progress) -> list[Imported]:
    try:
        readings = read(data, name=name, progress=progress)
    except Unreadable as error:
        return [_failed(name, error)]
    return [_store(reading, name=name, origin=f"upload:{name}", by=by) for reading in readings]


def import_url(
    url: str, *, allow_private: bool, by: User | None = None, scheduled: bool = False, progress: Progress = no_progress
) -> list[Imported]:
    """A `scheduled` import does not bring back what was deleted."""
    try:
        download = fetching.fetch(url, allow_private=allow_private)
        address = urlsplit(download.url)
        name = unquote(address.path).strip("/") or address.netloc
        readings = read(download.data, name=name, media_type=download.media_type, progress=progress)
    except Unreadable as error:
        return [_failed(url, error)]
    origin = urldefrag(url).url
    # Text from the web may not pose as an export, and so overwrite another document.
    readings = [replace(each, export_of="", url=each.url or ("" if each.entry else origin)) for each in readings]
    return [_store(reading, name=url, origin=origin, by=by, scheduled=scheduled) for reading in readings]


def publish_outcome(outcome: Imported) -> Imported:
    """Publishes from the command line, where nobody can be asked: warnings are recorded and reported."""
    if outcome.version is None:
        return outcome
    change = publishing.Change(
        document=outcome.version.document, version=None if outcome.marked_draft else outcome.version
    )
    if not change.is_needed:
        return outcome
    warnings = publishing.sensitive_warnings(change.version)
    publishing.carry_out(change=change, warnings=warnings, by=None)
    return replace(outcome, notes=(*outcome.notes, *warnings))


def is_importable(name: str) -> bool:
    """Whether a file that was found in a folder is meant: hidden files, Word's lock files and pictures are not."""
    path = Path(name)
    hidden = any(part.startswith((".", "~$")) or part in NOT_CONTENT for part in path.parts)
    return not hidden and path.suffix.lower() in {*SUFFIXES, *UNREAD_DOCUMENTS}


def _import_folder(folder: Path) -> Iterator[Imported]:
    errors: list[OSError] = []
    paths = []
    for parent, subfolders, names in os.walk(folder, onerror=errors.append):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and name not in NOT_CONTENT]
        paths += [Path(parent, name) for name in names if is_importable(name)]
    for error in errors:
        yield _failed(error.filename, f"{error.strerror}.")
    if not paths and not errors:
        yield _failed(str(folder), f"The folder holds no {FORMATS} files.")
    exported: dict[str, Path] = {}
    for path in sorted(paths):
        yield from _import_file(path, exported)


def _import_file(path: Path, exported: dict[str, Path] | None = None) -> Iterator[Imported]:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Unreadable("It is not an ordinary file.")
        with path.open("rb") as file:
            readings = read(file.read(MAX_FILE_BYTES + 1), name=path.name)
    except OSError as error:
        yield _failed(str(path), f"{error.strerror}.")
    except Unreadable as error:
        yield _failed(str(path), error)
    else:
        for reading in readings:
            if reading.export_of and exported is not None and exported.setdefault(reading.export_of, path) != path:
                cause = f"{exported[reading.export_of].name} has the same twin_source. Remove that line from the copy."
                yield _failed(str(path), cause)
            else:
                yield _store(reading, name=str(path), origin=str(path.resolve()), by=None)


def _store(reading: Reading, *, name: str, origin: str, by: User | None, scheduled: bool = False) -> Imported:
    """Saves a draft, unless the source says what it said the last time."""
    if not reading.export_of and not cut_passages(reading.markdown):
        return _failed(name, "It holds no text that a reader would see.")
    source = services.stored_source(reading.export_of or (f"feed:{reading.entry}" if reading.entry else origin))
    digest = _digest(reading)
    document = Document.objects.filter(source=source).select_related("published").first()
    latest = document.latest_version() if document else None
    if reading.export_of:
        if document and document.published and _digest(document.published) == digest:  # a newer draft stays the newest
            return Imported(name=name, result=Result.UNCHANGED, version=document.published, marked_draft=reading.draft)
    elif ImportMark.objects.filter(source=source, digest=digest).exists():
        if latest is None and scheduled:
            return Imported(name=name, result=Result.UNCHANGED)
        if latest and _digest(latest) != digest:
            note = f"“{latest.title}” was edited since it was imported, and is left as it is."
            return Imported(name=name, result=Result.UNCHANGED, notes=(note,))
    with transaction.atomic():
        saved = services.save_document(
            source=source,
            title=reading.title,
            markdown=reading.markdown,
            url=reading.url,
            language=reading.language,
            author=by,
        )
        if not reading.export_of:
            ImportMark.objects.update_or_create(source=source, defaults={"digest": digest})
    result = Result.UNCHANGED if not saved.changed else Result.UPDATED if latest else Result.NEW
    notes = ("Its front matter marks it as a draft.",) if reading.draft else ()
    return Imported(name=name, result=result, version=saved.version, marked_draft=reading.draft, notes=notes)


def _digest(content: Reading | Version) -> str:
    return hashlib.sha256(tidy(f"{content.title}\n{content.url}\n{content.markdown}").encode()).hexdigest()


def _failed(name: str, cause: Exception | str) -> Imported:
    return Imported(name=name, result=Result.FAILED, notes=(str(cause),))
