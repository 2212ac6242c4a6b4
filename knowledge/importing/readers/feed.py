"""RSS and Atom: each entry is a document with its link."""

import hashlib
import io
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import feedparser

from knowledge.importing.readers.base import Reading, Source, Unreadable, absolute, escape, is_web_address
from knowledge.importing.readers.dates import iso_date
from knowledge.importing.readers.markup import parse_visible, text_of, to_markdown

BLOGGER_KIND = "http://schemas.google.com/blogger/2008/kind#"
# What tells entries with one link apart, the most lasting first.
DIFFERENCES: list[Callable[[Reading], str]] = [
    lambda reading: reading.title,
    lambda reading: reading.date,
    lambda reading: hashlib.sha256(reading.markdown.encode()).hexdigest()[:12],
]


def read(source: Source) -> list[Reading]:
    text = source.markup().strip()
    parsed = feedparser.parse(
        io.BytesIO(text.encode()),  # never a string, which feedparser would take for an address to open
        # Not the feed's address: feedparser would make addresses of the ids by which documents are known.
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,  # it would strip the very attributes that mark text as hidden
        resolve_relative_uris=False,
    )
    if not parsed.get("version"):
        raise Unreadable("It is not an RSS or Atom feed.")
    if parsed.bozo and not any(end in text[-500:] for end in ["</rss>", "</feed>", "</rdf:RDF>"]):
        raise Unreadable("The feed is damaged: it stops before its end.")
    if not parsed.entries:
        raise Unreadable("The feed has no entries.")
    own = [link.get("href", "") for link in parsed.feed.get("links", []) if link.get("rel") == "self"]
    base = next(filter(is_web_address, [source.url, *own, parsed.feed.get("link", "")]), "")
    readings = []
    for entry in parsed.entries:
        reading = _entry(entry, parsed.feed, base)
        if why := _why_not_public(entry):
            source.leave_out(f"“{reading.title}”", why, entry=reading.entry if entry.get("id") else "")
        else:
            readings.append(reading)
    return _told_apart(readings)


def _why_not_public(entry: Any) -> str:
    """A blog's backup is a feed too, with its drafts, settings and readers' comments."""
    if entry.get("app_draft", "").lower() == "yes" or entry.get("blogger_status", "LIVE") != "LIVE":
        return "It is not published."
    terms = [tag.get("term") or "" for tag in entry.get("tags", [])]
    kinds = [term.removeprefix(BLOGGER_KIND) for term in terms if term.startswith(BLOGGER_KIND)]
    is_post = {*kinds, entry.get("blogger_type", "post").lower()} <= {"post", "page"}
    return "" if is_post else "It is a comment or a setting, not a post."


def _entry(entry: Any, feed: Any, base: str) -> Reading:
    link = absolute(entry.get("link", ""), base)
    bodies = filter(None, [*entry.get("content", []), entry.get("summary_detail")])
    markdown = next(filter(None, (_markdown(body, absolute(body.base, base) or link or base) for body in bodies)), "")
    title = entry.get("title", "")
    if title and "html" in entry.title_detail.type:
        title = text_of(parse_visible(title))
    identity = entry.get("id") or link or f"{title} {entry.get('published', '')}".strip() or markdown[:200]
    if ":" not in identity or " " in identity:  # such an id is unique only within its own feed
        site = feed.get("link", "")
        identity = f"{(site if is_web_address(site) else base) or site or feed.get('title', '')}#{identity}"
    return Reading(
        title=title or feed.get("title", ""),
        markdown=markdown or escape(title),
        url=link,
        date=_date(entry),
        entry=identity,
    )


def _date(entry: Any) -> str:
    """The day in the author's own time zone, where feedparser gives that of UTC."""
    key = "published" if "published" in entry else "updated"
    if key not in entry:
        return ""
    parsed = entry.get(f"{key}_parsed")
    return iso_date(entry[key]) or (iso_date(time.strftime("%Y-%m-%d", parsed)) if parsed else "")


def _markdown(body: Any, base: str) -> str:
    return to_markdown(parse_visible(body.value), base=base) if "html" in body.type else escape(body.value.strip())


def _told_apart(readings: list[Reading]) -> list[Reading]:
    readings = list(dict.fromkeys(readings))
    for difference in DIFFERENCES:
        counts = Counter(reading.entry for reading in readings)
        readings = [
            replace(each, entry=f"{each.entry}#{difference(each)}") if counts[each.entry] > 1 else each
            for each in readings
        ]
    return readings
