"""RSS and Atom: each entry is a document with its link."""

import io
from typing import Any
from urllib.parse import urljoin

import feedparser

from knowledge.importing.readers.base import Reading, Source, Unreadable, escape
from knowledge.importing.readers.markup import parse_visible, text_of, to_markdown


def read(source: Source) -> list[Reading]:
    text = source.text().strip()
    parsed = feedparser.parse(
        io.BytesIO(text.encode()),  # never a string, which feedparser would take for an address to open
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,  # it would strip the very attributes that mark text as hidden
    )
    if not parsed.get("version"):
        raise Unreadable("It is not an RSS or Atom feed.")
    if parsed.bozo and not any(end in text[-500:] for end in ["</rss>", "</feed>", "</rdf:RDF>"]):
        raise Unreadable("The feed is damaged: it stops before its end.")
    if not parsed.entries:
        raise Unreadable("The feed has no entries.")
    return [_entry(entry, parsed.feed) for entry in parsed.entries]


def _entry(entry: Any, feed: Any) -> Reading:
    bodies = [*entry.get("content", []), entry.get("summary_detail")]
    markdown = next(filter(None, map(_markdown, filter(None, bodies))), "")
    title = entry.get("title", "")
    if title and "html" in entry.title_detail.type:
        title = text_of(parse_visible(title))
    link = _absolute(entry.get("link", ""), feed.get("link", ""))
    identity = entry.get("id") or link or f"{title} {entry.get('published', '')}".strip() or markdown[:200]
    if ":" not in identity or " " in identity:  # such an id is unique only within its own feed
        identity = f"{feed.get('link') or feed.get('title', '')}#{identity}"
    return Reading(title=title or feed.get("title", ""), markdown=markdown or escape(title), url=link, entry=identity)


def _markdown(body: Any) -> str:
    return to_markdown(parse_visible(body.value)) if "html" in body.type else escape(body.value.strip())


def _absolute(link: str, site: str) -> str:
    try:
        return urljoin(site, link) if link else ""
    except ValueError:
        return ""
