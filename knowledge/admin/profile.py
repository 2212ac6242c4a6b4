"""The owner's name, address and availability: one row, so one page."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from knowledge import services
from knowledge.admin.confirmation import publish_or_ask
from knowledge.admin.pages import editor, render_page
from knowledge.models import Profile
from knowledge.publishing.availability import draft_availability, published_availability


class ProfileForm(forms.ModelForm[Profile]):
    availability = forms.CharField(
        required=False,
        widget=forms.Textarea(attrs={"rows": 4}),
        help_text="What work you are open to, and from when. Visitors are quoted this, with its date.",
    )
    availability_date = forms.DateField(
        label="Availability as of",
        required=False,
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
        help_text="Changing the text sets this to today, unless you choose another date.",
    )

    class Meta:
        model = Profile
        fields = ["name", "email"]


@admin.register(Profile)
class ProfileAdmin(admin.ModelAdmin[Profile]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        by = editor(request, "change_profile" if request.method == "POST" else "view_profile")
        current, stated = Profile.objects.current(), published_availability()
        initial = {"availability": stated.text, "availability_date": stated.day}
        form = ProfileForm(request.POST if request.method == "POST" else None, instance=current, initial=initial)
        # Approved contact requests are mailed to this address, so changing it would let an editor read them.
        form.fields["email"].disabled = bool(current.email) and not by.has_perm("auth.change_user")
        if not form.is_valid():
            return render_page(request, "profile.html", title="Profile", form=form)
        page = reverse("admin:knowledge_profile_changelist")
        typed = form.cleaned_data
        changes = draft_availability(text=typed["availability"], day=typed["availability_date"], by=by)
        if question := publish_or_ask(request, changes, cancel_url=page):
            return question
        services.save_profile(name=typed["name"], email=typed["email"])
        messages.success(request, "The profile is saved.")
        return redirect(page)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return self.changelist_view(request)
