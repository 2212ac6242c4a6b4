"""The services in TWIN_NOTIFY_URLS, through apprise. An address holds a token, so it is known by its position."""

import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from apprise import NotifyBase

QUOTES_ADDRESSES = ["apprise", "urllib3"]  # in their logs


def services() -> Iterator[tuple[str, "NotifyBase | None"]]:
    """A name for each address that is safe to show, and its service if apprise understands it."""
    if not settings.TWIN_NOTIFY_URLS:
        return
    from apprise import Apprise
    from apprise.utils.parse import parse_urls

    for name in QUOTES_ADDRESSES:
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    for position, url in enumerate(parse_urls(settings.TWIN_NOTIFY_URLS), start=1):
        yield f"Address {position} of TWIN_NOTIFY_URLS", Apprise.instantiate(url)


def send(service: "NotifyBase", *, title: str, body: str) -> bool:
    from apprise import Apprise, NotifyFormat

    return bool(Apprise(service).notify(title=title, body=body, body_format=NotifyFormat.TEXT))
