"""The owner's name, address and availability: one row, so one page."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from knowledge import services
from knowledge.admin.confirmation import publish_or_ask
from knowledge.admin.pages import editor, render_page
from knowledge.models import AVAILABILITY_SOURCE, Document, Profile
from knowledge.publishing import Change


class ProfileForm(forms.ModelForm[Profile]):
    class Meta:
        model = Profile
        fields = ["name", "email", "availability", "availability_date"]
        widgets = {
            "availability": forms.Textarea(attrs={"rows": 4}),
            "availability_date": forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
        }
        help_texts = {"availability_date": "Changing the text sets this to today, unless you choose another date."}

    def clean(self) -> dict[str, Any]:
        text = self.cleaned_data.get("availability", "").replace("\r\n", "\n")
        redated = text != self.instance.availability and "availability_date" not in self.changed_data
        day = None if redated else self.cleaned_data.get("availability_date")
        return self.cleaned_data | {"availability": text, "availability_date": day or timezone.localdate()}


@admin.register(Profile)
class ProfileAdmin(admin.ModelAdmin[Profile]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        by = editor(request, "change_profile" if request.method == "POST" else "view_profile")
        current = Profile.objects.current()
        form = ProfileForm(request.POST if request.method == "POST" else None, instance=current)
        # Approved contact requests are mailed to this address, so changing it would let an editor read them.
        form.fields["email"].disabled = bool(current.email) and not by.has_perm("auth.change_user")
        if not form.is_valid():
            return render_page(request, "profile.html", title="Profile", form=form)
        page = reverse("admin:knowledge_profile_changelist")
        changes = _availability_changes(request, form.cleaned_data)
        if question := publish_or_ask(request, changes, cancel_url=page):
            return question
        services.save_profile(**form.cleaned_data, by=by)
        messages.success(request, "The profile is saved.")
        return redirect(page)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return self.changelist_view(request)


def _availability_changes(request: HttpRequest, fields: dict[str, Any]) -> list[Change]:
    """Saving the profile publishes its availability, so that is first put up as a draft to be checked."""
    if fields["availability"]:
        day = fields["availability_date"]
        saved = services.save_document(
            source=AVAILABILITY_SOURCE,
            title=f"Availability as of {day.day} {day:%B %Y}",
            markdown=fields["availability"],
            author=editor(request),
        )
        changes = [Change(document=saved.document, version=saved.version)]
    else:
        changes = [Change(document=each, version=None) for each in Document.objects.filter(source=AVAILABILITY_SOURCE)]
    return [change for change in changes if change.is_needed]
