"""The health check, and errors that no view of ours produced."""

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agent.answering.reply import SEARCH_ENGINE
from agent.proof import checker_status
from agent.providers import configured_model
from knowledge.local_models.embedding import embedding_status
from knowledge.snapshot import published


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    checker, embedding = checker_status(), embedding_status()
    report = {
        "checker": checker.kind,
        "checker_model": checker.name,
        "embedding_model": embedding.name,
        "engine": configured_model() or SEARCH_ENGINE,
        "advice": list(filter(None, [checker.advice, embedding.advice])),
    }
    try:
        return JsonResponse(report | {"documents": len(published().documents)})
    except DatabaseError:
        return JsonResponse(report | {"detail": "The database cannot be reached."}, status=503)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request is malformed, or its Host is not that of TWIN_PUBLIC_URL."
    return JsonResponse({"code": "bad_request", "detail": detail}, status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "not_found", "detail": "No such path. Paths have no trailing slash."}, status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "server_error", "detail": "The twin failed. Its log says why."}, status=500)
    return defaults.server_error(request)
