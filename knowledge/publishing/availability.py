"""The owner's availability: a document like any other, with its date in its title."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from django.contrib.auth.models import User
from django.utils import timezone

from knowledge.models import AVAILABILITY_SOURCE, Version
from knowledge.models.documents import VersionQuerySet
from knowledge.publishing.changes import Change
from knowledge.services import save_document, unpublish

TITLE = "Availability as of %d %B %Y"


@dataclass(frozen=True)
class Availability:
    text: str = ""
    day: date | None = None


def published_availability() -> Availability:
    return _stated_in(_versions().published().first())


def latest_availability() -> Availability:
    """As it was last saved, whether or not that is published."""
    return _stated_in(_versions().first())


def draft_availability(*, text: str, day: date | None = None, by: User | None = None) -> list[Change]:
    """Saves it as a draft, and returns what publishing it takes. New text is dated today, unless its day is new too."""
    current, text = published_availability(), text.replace("\r\n", "\n").strip()
    if day in (None, current.day):
        if text == current.text == latest_availability().text:
            return []
        day = current.day if text == current.text else None
    day = day or timezone.localdate()
    title = day.strftime(TITLE.replace("%d", str(day.day)))
    saved = save_document(source=AVAILABILITY_SOURCE, title=title, markdown=text, author=by)
    if not (text or saved.document.published):
        unpublish(document=saved.document)  # an emptied draft waits for nobody
    return [Change(document=saved.document, version=saved.version if text else None)]


def _versions() -> VersionQuerySet:
    return Version.objects.filter(document__source=AVAILABILITY_SOURCE)


def _stated_in(version: Version | None) -> Availability:
    if version is None or not version.markdown:
        return Availability()
    with suppress(ValueError):  # an import can give it any title
        return Availability(version.markdown, datetime.strptime(version.title, TITLE).date())  # noqa: DTZ007
    return Availability(version.markdown, timezone.localdate(version.created_at))
