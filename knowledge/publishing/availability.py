"""The owner's availability: a document like any other, with its date in its title."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from django.contrib.auth.models import User
from django.utils import timezone

from knowledge.models import AVAILABILITY_SOURCE, Document, Version
from knowledge.publishing.changes import Change
from knowledge.services import save_document

TITLE = "Availability as of %d %B %Y"


@dataclass(frozen=True)
class Availability:
    text: str = ""
    day: date | None = None


def published_availability() -> Availability:
    version = Version.objects.filter(document__source=AVAILABILITY_SOURCE).published().first()
    if version is None:
        return Availability()
    with suppress(ValueError):  # an import can give it any title
        return Availability(version.markdown, datetime.strptime(version.title, TITLE).date())  # noqa: DTZ007
    return Availability(version.markdown, timezone.localdate(version.created_at))


def draft_availability(*, text: str, day: date | None = None, by: User | None = None) -> list[Change]:
    """Saves it as a draft, and returns what publishing it takes. New text is dated today, unless its day is new too."""
    current, text = published_availability(), text.replace("\r\n", "\n").strip()
    if day in (None, current.day):
        if text == current.text:
            return []
        day = timezone.localdate()
    if not text:
        return [Change(document=each, version=None) for each in Document.objects.filter(source=AVAILABILITY_SOURCE)]
    assert day
    title = day.strftime(TITLE.replace("%d", str(day.day)))
    saved = save_document(source=AVAILABILITY_SOURCE, title=title, markdown=text, author=by)
    return [Change(document=saved.document, version=saved.version)]
