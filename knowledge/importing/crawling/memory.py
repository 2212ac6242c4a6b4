"""What earlier imports of a site left: where each page is stored, what to ask about it, and how far one got."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from knowledge.importing.crawling.addresses import Scope, key
from knowledge.importing.crawling.pages import Page
from knowledge.importing.outcomes import Found
from knowledge.importing.storing import last_reading
from knowledge.models import ImportMark, SitePage

GO_ON_WITHIN = timedelta(hours=2)


@dataclass(frozen=True)
class Remembered:
    page: Page
    is_fresh: bool  # an import that was cut off has just read it

    @property
    def conditions(self) -> dict[str, str]:
        both = {"If-None-Match": self.page.etag, "If-Modified-Since": self.page.modified}
        return {name: value for name, value in both.items() if value}


class Memory:
    def __init__(self, scope: Scope, *, dry_run: bool) -> None:
        self.site, self.dry_run = str(scope), dry_run
        self.rows = {key(row.url): row for row in SitePage.objects.filter(site=self.site)}
        sources = ImportMark.objects.filter(source__contains=scope.host).values_list("source", flat=True)
        self.sources = {key(source): source for source in sources if scope.holds(source)}
        self.furniture = {mark for row in self.rows.values() for mark in row.furniture}

    def origin(self, url: str) -> str:
        """A page stays one document when its site moves to https, or drops the "www"."""
        return self.sources.get(key(url), url)

    def recall(self, url: str) -> Remembered | None:
        row = self.rows.get(key(url))
        if row is None or (reading := last_reading(self.origin(url))) is None:
            return None
        item = Found(name=row.url, origin=self.origin(url), reading=reading)
        page = Page(url=row.url, links=row.links, item=item, etag=row.etag, modified=row.modified)
        return Remembered(page, bool(row.visited_at and row.visited_at > timezone.now() - GO_ON_WITHIN))

    def keep(self, page: Page, *, furniture: set[str]) -> None:
        row = self.rows.setdefault(key(page.url), SitePage(site=self.site))
        is_stored = isinstance(page.item, Found)
        row.url, row.links, row.furniture = page.url, page.links, sorted(furniture)
        row.etag, row.modified = (page.etag, page.modified) if is_stored else ("", "")
        row.visited_at = timezone.now() if is_stored else None
        if not self.dry_run:
            row.save()

    def finish(self) -> None:
        if not self.dry_run:
            SitePage.objects.filter(site=self.site).update(visited_at=None)
