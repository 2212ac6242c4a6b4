"""The chat's appearance and its embed code: one row, so one page."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from agent.models import Appearance


class AppearanceForm(forms.ModelForm[Appearance]):
    class Meta:
        model = Appearance
        fields = ["accent", "greeting_en", "questions_en", "greeting_nl", "questions_nl"]
        widgets = {"accent": forms.ColorInput} | {
            name: forms.Textarea(attrs={"rows": 4, "class": "vLargeTextField"}) for name in fields[1:]
        }


@admin.register(Appearance)
class AppearanceAdmin(admin.ModelAdmin[Appearance]):
    form = AppearanceForm
    fieldsets = [
        (None, {"fields": ["accent"]}),
        ("English", {"fields": ["greeting_en", "questions_en"]}),
        ("Dutch", {"fields": ["greeting_nl", "questions_nl"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Appearance:
        return Appearance.objects.current()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.change_view(request, "1")

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        context = {
            "title": "Appearance of the chat",
            "subtitle": None,
            "show_save_and_continue": False,
            "embed_code": f'<script src="{settings.TWIN_PUBLIC_URL}{reverse("widget")}" async></script>',
            "allowed_origins": settings.TWIN_ALLOWED_ORIGINS,
        }
        return super().change_view(request, object_id, form_url, context)
