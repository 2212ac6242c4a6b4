"""Goes through a site's sitemaps, or else follows its links, and gives each page as a document or with a reason."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from urllib.parse import urlsplit

from knowledge.importing import page_kinds, samples
from knowledge.importing.crawling import furniture
from knowledge.importing.crawling.addresses import Scope, key, tidied
from knowledge.importing.crawling.client import Client, Closed, Stopped
from knowledge.importing.crawling.memory import Memory
from knowledge.importing.crawling.pages import Page, page_of
from knowledge.importing.crawling.sitemaps import listed_pages
from knowledge.importing.fetching import Refused
from knowledge.importing.outcomes import Found, Item, Passed, failure
from knowledge.importing.readers.base import Progress, Unreadable, no_progress
from knowledge.models import Document
from knowledge.models.imports import MAX_SITE_PAGES

MAX_FAILURES_IN_A_ROW = 10
COPY = "Another address of a page."
NOTHING_CAME = "No page gave any text. If the site draws its pages with JavaScript, import its sources instead."


def from_site(
    url: str, *, allow_private: bool, dry_run: bool = False, progress: Progress = no_progress
) -> Iterator[Item]:
    if not (start := tidied(url)):
        yield failure(url, "It is not a valid http or https address.")
        return
    yield from _Crawl(start, allow_private, dry_run, progress).items()


class _Crawl:
    def __init__(self, start: str, allow_private: bool, dry_run: bool, progress: Progress) -> None:
        self.start, self.scope, self.progress = start, Scope.of(start), progress
        self.client = Client(self.scope, allow_private=allow_private, on_wait=self._show_progress)
        self.memory = Memory(self.scope, dry_run=dry_run)
        self.queue, self.seen = deque([start]), {key(start)}
        self.read: dict[str, Page] = {}
        self.texts: set[str] = set()
        self.asked = self.failures = 0
        self.is_complete = True  # only then does a page that was not met count as gone
        self.home: Page | None = None

    def items(self) -> Iterator[Item]:
        pages, first = self._pages(), []
        for page in pages:
            first.append(page)
            if sum(isinstance(each.item, Found) for each in first) > furniture.PAGES_COMPARED:
                break
        home, *others = [each.item.reading.markdown for each in first if isinstance(each.item, Found)] or [""]
        marks = self.memory.furniture | furniture.learn(home, others)
        has_failed = False
        for page in chain(first, pages):
            page.item = replace(self._finished(page, marks), origin=page.item.origin and self.memory.origin(page.url))
            has_failed |= isinstance(page.item, Passed) and page.item.failed
            yield page.item
            was_known = page.item.origin and key(page.url) in self.memory.rows
            if page is self.home or isinstance(page.item, Found) or was_known:
                self.memory.keep(page, furniture=marks if page is self.home else set())
        if self.is_complete and self.texts:
            yield from self._unlisted()
        if not self.queue:
            self.memory.finish()
        if not self.texts and not has_failed:
            yield failure(self.start, NOTHING_CAME)

    def _pages(self) -> Iterator[Page]:
        try:
            listed = listed_pages(self.client, self.start)
            self._enqueue(listed.pages)
            yield from (self._failed(url, cause) for url, cause in listed.unread.items())
            yield from self._visits(follows_links=len({key(self.start), *map(key, listed.pages)}) == 1)
        except Stopped as error:
            yield self._failed(self.start, error)

    def _visits(self, *, follows_links: bool) -> Iterator[Page]:
        copies = []
        while self.queue:
            if self.asked >= MAX_SITE_PAGES:
                left, self.queue = len(self.queue), deque()
                raise Stopped(
                    f"The limit of {MAX_SITE_PAGES:,} pages is reached, with {left:,} to go. Import it by folder."
                )
            if self.failures >= MAX_FAILURES_IN_A_ROW:
                raise Stopped(f"{self.failures} pages in a row failed. Import it again later.")
            self._show_progress()
            page = self._visit(self.queue[0], follows_links=follows_links)
            self.queue.popleft()
            self.home = self.home or page
            self._enqueue([link for link in page.links if follows_links or page_kinds.is_cv_file(urlsplit(link).path)])
            if page.canonical:
                self._enqueue([page.canonical])
                copies.append(page)
            elif self.read.setdefault(key(page.url), page) is page:
                self.seen.add(key(page.url))
                yield page
        for page in copies:
            yield from self._copy(page)

    def _copy(self, page: Page) -> Iterator[Page]:
        """Sites err: they name a page that is not there, the one that this was begun from, or the home page for all."""
        original = self.read.get(key(page.canonical))
        is_wrong = original is None or original.is_missing
        if original and not urlsplit(page.url).query:
            is_wrong |= original is self.home or page.differs_from(original)
        if self.read.setdefault(key(page.url), page) is page:
            if isinstance(page.item, Found) and not is_wrong:
                page.item = Passed(name=page.url, origin=page.url, why=COPY)
            yield page

    def _visit(self, url: str, *, follows_links: bool) -> Page:
        is_listing = page_kinds.is_listing(url) and url != self.start
        path = urlsplit(url).path
        if is_listing and not follows_links:
            return _passed(url, page_kinds.LISTING)
        if page_kinds.is_download(path) and not page_kinds.is_cv_file(path):
            return Page(url=url, item=Passed(name=url, why=page_kinds.DOWNLOAD))
        self.asked += 1
        known = self.memory.recall(url)
        if known and known.is_fresh:
            return known.page
        failures, self.failures = self.failures, 0
        try:
            download = self.client.get(url, known.conditions if known else None)
            if not self.scope.holds(download.url):
                raise Closed(f"It leads outside {self.scope}: {download.url}")
            page = page_of(download, self.scope)
        except Unreadable as error:
            status = error.status if isinstance(error, Refused) else 0
            if known and status == 304:
                return known.page
            if url != self.start and (isinstance(error, Closed) or 400 <= status < 500):
                why = f"A dead link. {error}" if status in {404, 410} else str(error)
                return replace(_passed(url, why), is_missing=bool(status))
            self.failures = failures + 1
            return self._failed(url, error)
        if is_listing and page_kinds.is_listing(page.url):
            page.item, page.canonical = Passed(name=page.url, origin=page.url, why=page_kinds.LISTING), ""
        return page

    def _finished(self, page: Page, marks: set[str]) -> Item:
        found, is_home = page.item, page is self.home
        if isinstance(found, Passed):
            return found
        markdown = furniture.without(found.reading.markdown, marks, is_home=is_home)
        if not page_kinds.has_text(markdown):
            return Passed(name=page.url, why=page_kinds.NO_TEXT)
        if furniture.is_only_links(markdown, self.scope.host):
            return Passed(name=page.url, why=page_kinds.LISTING)
        if self.texts.intersection(texts := {found.reading.markdown, markdown}):
            return Passed(name=page.url, why=COPY)
        self.texts |= texts
        reading = replace(found.reading, markdown=markdown, url=page.url, draft=False)
        return samples.without_samples(replace(found, reading=reading), is_home=is_home)

    def _unlisted(self) -> Iterator[Passed]:
        for place, row in self.memory.rows.items():
            origin = self.memory.origin(row.url)
            if place not in self.read and Document.objects.filter(source=origin, withdrawn=False).exists():
                yield Passed(name=row.url, origin=origin, why="The site no longer lists it, or has moved it.")

    def _enqueue(self, urls: list[str]) -> None:
        for url in urls:
            if key(url) not in self.seen:
                self.seen.add(key(url))
                self.queue.append(url)

    def _failed(self, url: str, cause: Exception | str) -> Page:
        self.is_complete = False
        return Page(url=url, item=failure(url, cause), is_missing=True)

    def _show_progress(self) -> None:
        self.progress(len(self.read), len(self.read) + len(self.queue))


def _passed(url: str, why: str) -> Page:
    return Page(url=url, item=Passed(name=url, origin=url, why=why))
