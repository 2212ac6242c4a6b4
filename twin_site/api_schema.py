"""The OpenAPI schema and its browsable page. Refusals come from one handler, not the views, and are added here."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularAPIView

Json = dict[str, Any]

PAGE_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
TEXT = {"type": "string"}
ERROR = {
    "type": "object",
    "required": ["code", "detail"],
    "properties": {
        "code": TEXT,
        "detail": TEXT | {"description": "What to change."},
        "fields": {
            "type": "object",
            "description": "The faults of each field, with `invalid` and `sensitive`.",
            "additionalProperties": {"type": "array", "items": TEXT},
        },
    },
}
HEALTH = {
    "type": "object",
    "properties": {
        "checker": TEXT | {"enum": ["model", "rules"]},
        "checker_model": TEXT,
        "embedding_model": TEXT,
        "engine": TEXT,
        "advice": {"type": "array", "items": TEXT},
        "documents": {"type": "integer"},
        "indexing": {"type": "integer", "description": "How many documents are still to be read or embedded."},
    },
}
REFUSALS = {
    "invalid": (400, "a field is missing or wrong"),
    "sensitive": (400, "a field holds a card, bank account or citizen service number"),
    "parse_error": (400, "the body is not JSON"),
    "too_large": (400, "the body is over 128 kB"),
    "authentication_failed": (401, "the bearer token is not `TWIN_ADMIN_TOKEN`"),
    "origin_not_allowed": (403, "a browser sent it from a site outside `TWIN_ALLOWED_ORIGINS`"),
    "not_found": (404, "nothing has this id or page number"),
    "no_such_conversation": (404, "the conversation never existed, or was erased"),
    "conversation_busy": (409, "the conversation is still answering"),
    "conversation_full": (409, "the conversation has had its last turn"),
    "already_decided": (409, "the request was decided before, or has expired"),
    "plan_changed": (409, "what would run no longer has this `digest`"),
    "unsupported_media_type": (415, "`Content-Type` is not `application/json`"),
    "rate_limited": (429, "this address sent too many messages"),
    "unavailable": (503, "the database cannot be reached"),
}
OF_EVERY_REQUEST = ["origin_not_allowed", "unavailable"]
OF_EVERY_BODY = ["invalid", "parse_error", "too_large", "unsupported_media_type"]
OF_EVERY_TURN = ["no_such_conversation", "conversation_busy", "conversation_full", "rate_limited"]
OF_PATH = {
    "/api/chat": OF_EVERY_TURN,
    "/api/match": OF_EVERY_TURN,
    "/api/conversations/{id}": ["no_such_conversation"],
    "/api/contact": ["sensitive", "rate_limited"],
    "/api/contact/{id}": ["not_found"],
    "/api/feedback": ["not_found"],
    "/api/admin/approvals": ["authentication_failed", "invalid", "not_found"],
    "/api/admin/approvals/{id}/decision": ["authentication_failed", "not_found", "already_decided", "plan_changed"],
    "/api/admin/spend": ["authentication_failed"],
}


def add_refusals(result: Json, **context: Any) -> Json:
    result["components"]["schemas"]["Error"] = ERROR
    for route, operations in result["paths"].items():
        for operation in operations.values():
            codes = OF_EVERY_REQUEST + OF_PATH.get(route, []) + (OF_EVERY_BODY if "requestBody" in operation else [])
            operation["responses"] |= _refusal_responses(codes)
    return result


def add_health_check(result: Json, **context: Any) -> Json:
    """It is a plain Django view, which the generator does not see."""
    content = {"application/json": {"schema": HEALTH}}
    responses = {
        "200": {"description": "Ready to take a turn.", "content": content},
        "503": {"description": "The database cannot be reached, or cannot store a turn.", "content": content},
    }
    operation = {"operationId": "health", "summary": "Whether the twin is ready", "tags": ["health"]}
    result["paths"]["/healthz"] = {"get": operation | {"responses": responses}}
    return result


def _refusal_responses(codes: list[str]) -> Json:
    meanings = defaultdict(list)
    for code, (status, meaning) in REFUSALS.items():
        if code in codes:
            meanings[str(status)].append(f"`{code}`: {meaning}.")
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    responses: Json = {status: {"description": " ".join(said), "content": content} for status, said in meanings.items()}
    for temporary in responses.keys() & {"429", "503"}:
        responses[temporary]["headers"] = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}}
    return responses


@require_safe
def browsable_page(request: HttpRequest) -> HttpResponse:
    """drf-spectacular's own page would set a CSRF cookie and run an inline script."""
    response = render(request, "twin_site/api.html")
    response["Content-Security-Policy"] = PAGE_POLICY
    return response


urlpatterns = [
    path("schema", SpectacularAPIView.as_view(), name="schema"),
    path("docs", browsable_page),
]
