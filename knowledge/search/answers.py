"""Lets the app that knows visitors' questions say which document was written to answer one."""

from collections.abc import Callable
from typing import cast

from django.dispatch import Signal

Answerer = Callable[[str], str | None]  # from a message to the id of a document. Never touches the database.

# Sent whenever a snapshot is made. A receiver returns an Answerer, and renews the Revision when that is out of date.
answerer_wanted = Signal()


def answerers() -> list[Answerer]:
    return [cast(Answerer, answerer) for _, answerer in answerer_wanted.send(sender=None)]
