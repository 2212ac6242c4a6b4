"""The page on which an editor chooses between their own words and the source's."""

import uuid

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from knowledge.admin.pages import editor, render_page
from knowledge.models import Document
from knowledge.publishing.conflicts import Conflict, Outdated, conflict_of, settle
from knowledge.publishing.merging import Clash

LABELS = {"title": "Title", "markdown": "Text", "url": "Link", "date": "Date"}


class ConflictForm(forms.Form):
    token = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, conflict: Conflict, data: dict[str, str] | None = None) -> None:
        super().__init__(data, initial={"token": conflict.token})
        self.clashes = {f"clash_{number}": clash for number, clash in enumerate(conflict.merge.clashes)}
        for name in self.clashes:
            self.fields[name] = forms.ChoiceField(choices=[("editor", "editor"), ("source", "source")])

    def rows(self) -> list[tuple[str, str, Clash]]:
        return [(name, LABELS[clash.field], clash) for name, clash in self.clashes.items()]

    def choices(self) -> list[str]:
        return [getattr(clash, self.cleaned_data[name]) for name, clash in self.clashes.items()]


def settle_conflict(request: HttpRequest, pk: uuid.UUID) -> HttpResponse:
    by = editor(request, "change_document")
    document = get_object_or_404(Document, pk=pk)
    conflict = conflict_of(document)
    if conflict is None:
        messages.info(request, "This document has no conflict with its source.")
        return redirect("admin:knowledge_document_change", pk)
    form = ConflictForm(conflict, request.POST.dict() if request.method == "POST" else None)
    if form.is_bound:
        try:
            if not form.is_valid():
                raise Outdated
            settle(document=document, token=form.cleaned_data["token"], choices=form.choices(), by=by)
        except Outdated:
            messages.warning(request, "The document or its source changed meanwhile. Nothing was saved: choose again.")
            return redirect(request.path)
        messages.success(request, "Your choices are saved with the source's other changes. Read it over and publish.")
        return redirect("admin:knowledge_document_change", pk)
    return render_page(request, "importjob/conflict.html", title=f"Choose the words of “{document}”", form=form)
