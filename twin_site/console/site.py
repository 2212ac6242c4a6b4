from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse

from knowledge.models import Profile
from twin_site.console.login import LoginForm

MENU_ORDER = ["approvals", "agent", "knowledge", "evals", "ledger", "auth"]
TECHNICAL_APPS = {"axes", "django_q"}
TECHNICAL_MODELS = {"Asking", "Meter", "Passage", "Version", "Visit", "Visitor"}


class Console(admin.AdminSite):
    index_title = "Home"
    index_template = "admin/home/home.html"
    login_form = LoginForm

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        owner = Profile.objects.current().name
        name = f"{owner}’s twin" if owner else "Twin"
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The menu leaves the technical tables out. They are at the foot of the home page."""
        apps = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        if app_label:
            return list(apps.values())
        for app in apps.values():
            app["models"] = [model for model in app["models"] if not _is_technical(app, model)]
        return [apps[label] for label in dict.fromkeys([*MENU_ORDER, *apps]) if apps.get(label, {}).get("models")]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from twin_site.console.home import home_context  # this module loads before the apps' own admins

        apps = super().get_app_list(request)
        technical = [model for app in apps for model in app["models"] if _is_technical(app, model)]
        return super().index(request, home_context(request) | {"technical": technical})


def _is_technical(app: dict[str, Any], model: dict[str, Any]) -> bool:
    return app["app_label"] in TECHNICAL_APPS or model["object_name"] in TECHNICAL_MODELS
