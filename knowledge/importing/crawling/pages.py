"""What a downloaded page says about itself, and its own text."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from knowledge.importing import files, page_kinds
from knowledge.importing.crawling.addresses import Scope, key, tidied
from knowledge.importing.crawling.client import AGENT
from knowledge.importing.fetching import Download
from knowledge.importing.outcomes import Found, Item, Passed
from knowledge.importing.readers.base import Source, absolute
from knowledge.importing.readers.dates import iso_date
from knowledge.importing.readers.markup import attribute, parse
from knowledge.languages import any_of

HTML = {"text/html", "application/xhtml+xml"}
NOT_FOUND = re.compile(rf"(?i)(error )?404|((error )?404\W+)?({any_of('formats', 'sites', 'not_found')})\W*")
TEASERS = "article, .card, .post-preview, .post-list > li, .archive__item"
MAX_LINKS = 2000
MAX_DATE_LINE = 50


@dataclass(kw_only=True)
class Page:
    url: str
    links: list[str] = field(default_factory=list)
    canonical: str = ""  # where it is another page of the site
    item: Item
    etag: str = ""
    modified: str = ""
    is_missing: bool = False

    def differs_from(self, other: "Page") -> bool:
        if isinstance(self.item, Passed) or isinstance(other.item, Passed):
            return False
        own, others = (set(item.reading.markdown.split()) for item in (self.item, other.item))
        return len(own & others) < len(own) / 2


def page_of(download: Download, scope: Scope) -> Page:
    """Raises Unreadable."""
    url = tidied(download.url)
    page = Page(url=url, item=Passed(name=url, origin=url, why=page_kinds.UNLISTED))
    page.etag, page.modified = (_header(download, name) for name in ("ETag", "Last-Modified"))
    rules = [
        each for each in download.headers.get_all("X-Robots-Tag", []) if not re.match(r"\w*bot\w*:", str(each), re.I)
    ]
    data, charset, is_list = download.data, download.charset, False
    if download.media_type in HTML:
        soup = parse(Source(data=data, name=url, charset=charset).markup())
        base = absolute(attribute(soup, "base[href]", "href"), download.url) or download.url
        rules += [str(meta.get("content")) for meta in soup.select(f"meta[name=robots i], meta[name={AGENT} i]")]
        if not _says(rules, "nofollow"):
            page.links = _links(soup, base, scope)
        moved = re.search(
            r"(?i)url\s*=\s*['\"]?([^'\"]+)", attribute(soup, "meta[http-equiv=refresh i]:not(noscript *)", "content")
        )
        target = tidied(absolute(moved[1] if moved else attribute(soup, "link[rel=canonical i]", "href"), base))
        if scope.wants(target) and key(target) != key(url):
            page.canonical = target
        if moved and key(target) != key(url):
            page.item = Passed(name=url, origin=url, why=page_kinds.REDIRECT)
            return page
        if is_list := _remove_teasers(soup, base, scope):
            data, charset = soup.encode("utf-8"), "utf-8"
    elif not page_kinds.is_cv_file(urlsplit(url).path):
        page.item = Passed(name=url, origin=url, why="Not a page.")
        return page
    if not _says(rules, "noindex"):
        page.item = _text(download, url, data, charset, is_list=is_list)
    return page


def _text(download: Download, url: str, data: bytes, charset: str, *, is_list: bool) -> Item:
    name = unquote(urlsplit(url).path).strip("/") or "Home"
    [item, *_] = files.from_bytes(
        data, name=url, origin=url, file_name=name, media_type=download.media_type, url=download.url, charset=charset
    )
    if isinstance(item, Found) and NOT_FOUND.fullmatch(item.reading.title):
        return Passed(name=url, origin=url, why=page_kinds.ERROR_PAGE)
    if isinstance(item, Found) and item.reading.entry:
        return Passed(name=url, origin=url, why="Not a page.")
    if isinstance(item, Passed) and page_kinds.is_blank(item.why):
        return Passed(name=url, origin=url, why=page_kinds.LISTING if is_list else page_kinds.NO_TEXT)
    if isinstance(item, Found) and not item.reading.date:
        item = replace(item, reading=replace(item.reading, date=_unmarked_date(item.reading.markdown, url)))
    return files.without_claims(item)


def _unmarked_date(markdown: str, url: str) -> str:
    """A day on a short line under the title, or else the date in the address."""
    lines = [line for line in markdown.split("\n\n")[:3] if len(line) < MAX_DATE_LINE and not line.startswith("#")]
    days = [date for date in map(iso_date, lines) if date.count("-") == 2]
    dated = re.search(r"/((?:19|20)\d\d(?:[/-]\d\d(?!\d)){0,2})[/-]\w", urlsplit(url).path)
    return days[0] if days else iso_date(dated[1]) if dated else ""


def _links(soup: BeautifulSoup, base: str, scope: Scope) -> list[str]:
    links = (tidied(absolute(str(link["href"]), base)) for link in soup.select("a[href]:not([rel~=nofollow])"))
    return list(filter(scope.wants, dict.fromkeys(links)))[:MAX_LINKS]


def _remove_teasers(soup: BeautifulSoup, base: str, scope: Scope) -> bool:
    """The opening lines of other pages come in with those pages."""

    def leads_away(element: Tag) -> bool:
        heading = element.find(re.compile("^h[1-6]$"))
        if not isinstance(heading, Tag) or (heading.name == "h1" and len(soup.find_all("h1", limit=2)) == 1):
            return False
        link = heading.find("a", href=True) or heading.find_parent("a", href=True) or element.select_one("a.entry-link")
        target = tidied(absolute(str(link["href"]), base)) if isinstance(link, Tag) else ""
        is_page = scope.holds(target) and page_kinds.is_page(urlsplit(target).path)
        return is_page and key(target) != key(base)

    teasers = [element for element in soup.select(TEASERS) if not element.select_one(TEASERS) and leads_away(element)]
    for element in teasers if len(teasers) > 1 else []:
        element.extract()
    return len(teasers) > 1


def _says(rules: list[str], rule: str) -> bool:
    return any(
        re.search(rf"(?i)(?<![\w:-])({rule}|none)\b", re.sub(r"(?i)max-[\w-]+:\s*\w+|twin:", "", str(each)))
        for each in rules
    )


def _header(download: Download, name: str) -> str:
    value = str(download.headers.get(name, ""))
    return value if value.isascii() and value.isprintable() else ""
