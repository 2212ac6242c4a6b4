"""What the knowledge's own admin pages share."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse


def editor(request: HttpRequest, *permissions: str) -> User:
    """The user, who must have each of these permissions of the knowledge app."""
    if not isinstance(request.user, User) or not request.user.has_perms(f"knowledge.{name}" for name in permissions):
        raise PermissionDenied
    return request.user


def render_page(request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, f"admin/knowledge/{template}", admin.site.each_context(request) | context)


class Styled:
    class Media:
        css = {"all": ["knowledge/admin.css"]}


class ReadOnly(Styled):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
