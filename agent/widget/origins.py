"""CORS only keeps another site from reading an answer. This keeps it from causing one."""

from django.conf import settings
from rest_framework.permissions import BasePermission
from rest_framework.request import Request


class FromAllowedOrigin(BasePermission):
    """Browsers name the page that sends a request. Programs name none, and pass."""

    code = "origin_not_allowed"
    message = "This site may not use the twin. Its owner can add it to TWIN_ALLOWED_ORIGINS."

    def has_permission(self, request: Request, view: object) -> bool:
        own = [settings.TWIN_PUBLIC_URL, f"{request.scheme}://{request.get_host()}"]
        return request.headers.get("Origin") in [None, *own, *settings.TWIN_ALLOWED_ORIGINS]
