"""A document's versions, what changed in each, and going back to one."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from knowledge import services
from knowledge.admin.confirmation import publish_or_ask
from knowledge.admin.pages import button, editor, render_page, who_saved
from knowledge.models import Document, Version
from knowledge.publishing.changes import Change

VERSIONS_A_PAGE = 10
MAX_COMPARED_WORDS = 2000  # comparing takes quadratic time, so a larger change is shown whole

Piece = tuple[str, str]  # "same", "removed" or "added", and the text


def history(request: HttpRequest, document: Document) -> HttpResponse:
    editor(request, "view_document")
    page = Paginator(document.versions.select_related("author"), VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    earlier = document.versions.filter(number__in=[version.number - 1 for version in page])
    before = {version.number + 1: _as_text(version) for version in earlier}
    return render_page(
        request,
        "document/history.html",
        title=f"History of {document}",
        document=document,
        page=page,
        versions=[(version, differences(before.get(version.number, ""), _as_text(version))) for version in page],
        publications=document.publications.select_related("by", "version")[:20],
    )


@button
def restore(request: HttpRequest, document: Document, number: int) -> HttpResponse | None:
    version = get_object_or_404(Version, document=document, number=number)
    with transaction.atomic():
        latest = Document.objects.select_for_update().get(pk=document.pk).versions.latest("number")
        # Confirming a warning sends this form again, when the restored text is the newest already.
        if request.POST.get("based_on", "") not in ("", str(latest.number)) and _as_text(latest) != _as_text(version):
            messages.warning(
                request,
                f"{who_saved(latest)} saved version {latest.number} while you were editing, so nothing was restored "
                "or published. See below what changed, and choose again.",
            )
            return redirect("admin:knowledge_document_history", document.pk)
        saved = services.restore(version=version, by=editor(request))
    if "_publish" in request.POST:
        page = reverse("admin:knowledge_document_change", args=[document.pk])
        return publish_or_ask(request, [Change(document=saved.document, version=saved.version)], cancel_url=page)
    messages.success(request, f"The text of version {number} is back, as version {saved.version.number}.")
    return None


def differences(old: str, new: str) -> list[list[Piece]]:
    """Each run of changed lines, compared word by word."""
    old_lines, new_lines = old.splitlines(), new.splitlines()
    return [
        list(_changed_words("\n".join(old_lines[i:j]), "\n".join(new_lines[k:m])))
        for kind, i, j, k, m in SequenceMatcher(None, old_lines, new_lines).get_opcodes()
        if kind != "equal"
    ]


def _changed_words(old: str, new: str) -> Iterator[Piece]:
    old_words, new_words = re.findall(r"\S+\s*|\s+", old), re.findall(r"\S+\s*|\s+", new)
    if len(old_words) + len(new_words) > MAX_COMPARED_WORDS:
        yield from [("removed", old), ("added", new)]
        return
    for kind, i, j, k, m in SequenceMatcher(None, old_words, new_words).get_opcodes():
        if kind != "equal":
            yield "removed", "".join(old_words[i:j])
        yield "same" if kind == "equal" else "added", "".join(new_words[k:m])


def _as_text(version: Version) -> str:
    fields = {"Title": version.title, "Link": version.url, "Date": version.date}
    return "".join(f"{label}: {value}\n" for label, value in fields.items() if value) + version.markdown
