"""The one step that every way of publishing or unpublishing in the admin goes through."""

import hashlib
from collections.abc import Sequence

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize

from knowledge.admin.pages import editor, render_page
from knowledge.publishing.changes import Change, carry_out, warnings_for

CONFIRMED = "confirmed_warnings"


def publish_or_ask(request: HttpRequest, changes: Sequence[Change], *, cancel_url: str) -> HttpResponse | None:
    """Makes and records the changes and returns None, or returns a page of warnings and changes nothing.

    That page sends the same POST to the same address again, so what the view did before this call must be safe to
    repeat, as `save_document` is. A confirmation holds only for the versions and warnings that were shown.
    """
    by = editor(request, "change_document")
    warnings = warnings_for([change for change in changes if change.is_needed])
    token = _token(warnings)
    if any(warnings.values()) and request.POST.get(CONFIRMED) != token:
        return _ask(request, warnings, token, cancel_url)
    with transaction.atomic():
        for change, confirmed in warnings.items():
            carry_out(change=change, warnings=confirmed, by=by)
    published = sum(change.version is not None for change in warnings)
    if published:
        messages.success(request, f"Published {published} document{pluralize(published)}, for visitors' next question.")
    if withdrawn := len(warnings) - published:
        messages.success(request, f"Unpublished {withdrawn} document{pluralize(withdrawn)}. The text is kept.")
    if changes and not warnings:
        messages.info(request, "Nothing changed for visitors: that is how it already was.")
    return None


def _token(warnings: dict[Change, list[str]]) -> str:
    shown = [(change.document.pk, change.version and change.version.pk, found) for change, found in warnings.items()]
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def _ask(request: HttpRequest, warnings: dict[Change, list[str]], token: str, cancel_url: str) -> HttpResponse:
    repeated = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in {CONFIRMED, "csrfmiddlewaretoken"}
        for value in values
    ]
    verb = "Publish" if any(change.version for change in warnings) else "Unpublish"
    return render_page(
        request,
        "confirm_publication.html",
        title=f"{verb} despite these warnings?",
        verb=verb,
        warned=[(change, found) for change, found in warnings.items() if found],
        others=sum(not found for found in warnings.values()),
        fields=[*repeated, (CONFIRMED, token)],
        cancel_url=cancel_url,
    )
