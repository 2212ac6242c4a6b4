"""Turns the bytes of a file or page into Markdown documents. Readers know nothing of the database."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from knowledge.importing.readers.base import (
    Progress,
    Reading,
    Unreadable,
    check_length,
    check_size,
    is_web_address,
    no_progress,
    tidy,
)

__all__ = ["FORMATS", "SUFFIXES", "UNREAD_DOCUMENTS", "Reading", "Unreadable", "read"]

FORMATS = "PDF, Word (.docx), HTML, Markdown, text, JSON Resume, RSS or Atom"

# Each value names a module of this package. It is loaded on first use, so a web worker never pays for a parser.
SUFFIXES = {
    ".pdf": "pdf",
    ".docx": "word",
    ".json": "json_resume",
    **dict.fromkeys([".html", ".htm", ".xhtml"], "page"),
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".txt", ".text"], "text"),
    **dict.fromkeys([".xml", ".rss", ".atom", ".rdf"], "feed"),
}
MEDIA_TYPES = {
    "application/pdf": "pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "word",
    "application/json": "json_resume",
    **dict.fromkeys(["text/html", "application/xhtml+xml"], "page"),
    **dict.fromkeys(["text/markdown", "text/x-markdown"], "text"),
    **dict.fromkeys(["text/xml", "application/xml", "application/rss+xml", "application/atom+xml"], "feed"),
}
FEED_START = re.compile(rb"\W*(<\?[^>]*>\s*)*<(rss|feed|rdf:RDF)\b")
UNREAD_DOCUMENTS = {".doc", ".odt", ".rtf", ".pages"}  # in a folder these are named, where a picture is passed over
MAX_TITLE = 300


def read(data: bytes, *, name: str, media_type: str = "", progress: Progress = no_progress) -> list[Reading]:
    """The documents in a file: one, or a feed's entries. Raises Unreadable."""
    check_size(len(data))
    if not data.strip():
        raise Unreadable("It is empty.")
    reader = import_module(f"{__name__}.{_reader_for(data, name, media_type)}")
    try:
        found = reader.read(data, progress)
    except Unreadable:
        raise
    except RecursionError as error:
        raise Unreadable("It is damaged: its parts are nested too deeply.") from error
    except Exception as error:  # a parser can raise anything at an odd file, and the other files must still go in
        raise Unreadable(f"It is damaged, or holds something that cannot be read ({type(error).__name__}).") from error
    readings = [_finished(reading, name) for reading in found if reading.markdown.strip()]
    if not readings:
        raise Unreadable("It holds no text.")
    return readings


def _reader_for(data: bytes, name: str, media_type: str) -> str:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if FEED_START.match(data[:1000]):  # servers often call a feed a page
        return "feed"
    suffix = PurePath(name).suffix.lower()
    if reader := MEDIA_TYPES.get(media_type) or SUFFIXES.get(suffix):
        return reader
    if media_type == "text/plain":
        return "text"
    if suffix in UNREAD_DOCUMENTS:
        raise Unreadable(f"{suffix} files cannot be read. Save it as Word (.docx) or PDF.")
    raise Unreadable(f"This kind of file cannot be read. Use {FORMATS}.")


def _finished(reading: Reading, name: str) -> Reading:
    check_length(len(reading.markdown))
    title = " ".join(tidy(reading.title).split()) or _title_from_name(name)
    return replace(
        reading,
        title=title[:MAX_TITLE].rstrip(),
        markdown=tidy(reading.markdown).strip("\n").rstrip(),
        url=tidy(reading.url) if is_web_address(reading.url) else "",
        language=reading.language.lower()[:2] if re.match(r"(?i)(en|nl)([-_]|$)", reading.language) else "",
    )


def _title_from_name(name: str) -> str:
    undated = re.sub(r"^\d{4}-\d\d-\d\d-", "", tidy(PurePath(name).stem))
    words = " ".join(re.sub(r"[-_]", " ", undated).split())
    return words[:1].upper() + words[1:] or "Untitled"
