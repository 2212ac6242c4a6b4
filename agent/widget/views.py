"""The chat page, the script that is both that page and the widget, and the appearance that the script asks for."""

from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.decorators import method_decorator
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe
from django.views.decorators.vary import vary_on_headers
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agent.answering.notices import unnamed_owner
from agent.models import Appearance
from agent.widget.bundle import bundle
from agent.widget.colours import palette
from knowledge.models import Profile

LANGUAGES = [code for code, _ in settings.LANGUAGES]
SCRIPT_CACHE_SECONDS = 3600
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


@require_safe
@vary_on_headers("Accept-Language")
def page(request: HttpRequest) -> HttpResponse:
    context = {"language": _language(request), "name": Profile.objects.current().name}
    response = render(request, "agent/chat.html", context)
    response["Content-Security-Policy"] = PAGE_POLICY
    return response


@require_safe
@cache_control(public=True, max_age=SCRIPT_CACHE_SECONDS)
@vary_on_headers("Accept-Encoding")
@etag(lambda request: bundle().etag)
def script(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Type": "text/javascript; charset=utf-8", "Cross-Origin-Resource-Policy": "cross-origin"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(bundle().gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(bundle().plain, headers=headers)


class AppearanceSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The owner's name.")
    greeting = serializers.CharField()
    questions = serializers.ListField(child=serializers.CharField(), help_text="Suggested first questions.")
    colours = serializers.DictField(child=serializers.CharField(), help_text="The accent, and readable shades of it.")


@method_decorator(cache_control(no_cache=True), name="get")
class AppearanceView(APIView):
    @extend_schema(
        summary="The chat's greeting, suggested questions and colours",
        parameters=[OpenApiParameter("lang", enum=LANGUAGES, description="By default from `Accept-Language`.")],
        responses=AppearanceSerializer,
    )
    def get(self, request: Request) -> Response:
        language, appearance = _language(request), Appearance.objects.current()
        name = Profile.objects.current().name or unnamed_owner(language)
        return Response(
            {
                "name": name,
                "greeting": appearance.greeting(language, name),
                "questions": appearance.questions(language, name),
                "colours": asdict(palette(appearance.accent)),
            }
        )


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("lang", "")
    return asked if asked in LANGUAGES else translation.get_language_from_request(request)
