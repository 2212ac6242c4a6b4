"""The owner's availability: a document like any other, with its date in its title."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import product

from django.contrib.auth.models import User
from django.utils import timezone

from knowledge.languages import CODES, table
from knowledge.languages.detection import detect_language
from knowledge.models import AVAILABILITY_SOURCE, Version
from knowledge.models.documents import VersionQuerySet
from knowledge.publishing.changes import Change
from knowledge.services import save_document, unpublish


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
    title = _title(day, detect_language(text))
    saved = save_document(source=AVAILABILITY_SOURCE, title=title, markdown=text, author=by)
    if not (text or saved.document.published):
        unpublish(document=saved.document)  # an emptied draft waits for nobody
    return [Change(document=saved.document, version=saved.version if text else None)]


def _versions() -> VersionQuerySet:
    return Version.objects.filter(document__source=AVAILABILITY_SOURCE)


def _stated_in(version: Version | None) -> Availability:
    if version is None or not version.markdown:
        return Availability()
    return Availability(version.markdown, _day_in(version.title) or timezone.localdate(version.created_at))


def _title(day: date, language: str) -> str:
    from babel.dates import format_date

    words = table(language, "formats")["availability"]
    return str(words["title"].format(day=format_date(day, words["day"], locale=language)))


def _day_in(title: str) -> date | None:
    """None for a title of another form, which an import can give it."""
    if numbers := re.search(r"\b(\d\d?)\D+(\d{4})$", title):
        for month, language in product(range(1, 13), CODES):
            with suppress(ValueError):
                if _title(day := date(int(numbers[2]), month, int(numbers[1])), language) == title:
                    return day
    return None
