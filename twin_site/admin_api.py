"""The routes under /api/admin/, and the bearer token that opens them."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.urls import path
from django.utils.crypto import constant_time_compare
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from approvals.api import DecisionView, QueueView
from ledger.api import SpendView


class AdminToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, str]:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        expected = settings.TWIN_ADMIN_TOKEN
        if not (expected and scheme.lower() == "bearer" and constant_time_compare(token.strip(), expected)):
            raise AuthenticationFailed("Send the value of TWIN_ADMIN_TOKEN as `Authorization: Bearer …`.")
        return AnonymousUser(), token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class AdminTokenScheme(OpenApiAuthenticationExtension):
    target_class = AdminToken
    name = "adminToken"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


urlpatterns = [
    path(route, view.as_view(authentication_classes=[AdminToken]))
    for route, view in [
        ("approvals", QueueView),
        ("approvals/<uuid:pk>/decision", DecisionView),
        ("spend", SpendView),
    ]
]
