"""The owner's cases, and the buttons that make one from a turn or a question."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import CharField, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from agent.models import Question, Turn
from evals.admin.forms import CaseForm
from evals.admin.permissions import require
from evals.drafting import CannotDraft, case_from_question, case_from_turn
from evals.models import Case, Result
from evals.models.cases import NAME_PREFIX
from evals.suite_names import OWN_TITLE
from evals.trials import try_with_search
from knowledge.snapshot import published


@admin.register(Case)
class CaseAdmin(admin.ModelAdmin[Case]):
    form = CaseForm
    list_display = ["asked", "reply", "model_needed", "last_result"]
    list_filter = ["reply", "needs_model"]
    search_fields = ["question", "contains", "never"]
    fieldsets = [
        (None, {"fields": ["question", "reply", "contains", "never", "document", "needs_model"]}),
        ("For a follow-up question", {"fields": ["earlier", "queued_earlier"]}),
    ]

    class Media:
        css = {"all": ["evals/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        name = Concat(Value(NAME_PREFIX), OuterRef("pk"), output_field=CharField())
        results = Result.objects.filter(score__suite=OWN_TITLE, case=name).order_by("-pk")
        return super().get_queryset(request).annotate(verdict=Subquery(results.values("verdict")[:1]))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": OWN_TITLE})

    def get_urls(self) -> list[URLPattern]:
        def posted(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
            return self.admin_site.admin_view(require_POST(view))

        return [
            path("from-turn/<uuid:turn_id>/", posted(self.from_turn), name="evals_case_from_turn"),
            path("from-question/<int:question_id>/", posted(self.from_question), name="evals_case_from_question"),
            *super().get_urls(),
        ]

    @admin.display(description="question", ordering="question")
    def asked(self, case: Case) -> str:
        return Truncator(case.question).chars(80)

    @admin.display(description="needs the model", ordering="needs_model")
    def model_needed(self, case: Case) -> str:
        return "Yes" if case.needs_model else "No"  # Django's red cross would read as a failure

    def last_result(self, case: Any) -> str:
        return format_html('<span class="k-badge e-{0}">{0}</span>', case.verdict) if case.verdict else "Not run yet"

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, dict[str, int], set[str], list[str]]:
        return [self.asked(case) for case in objs], {"cases": len(objs)}, set(), []

    def from_turn(self, request: HttpRequest, turn_id: UUID) -> HttpResponse:
        return self._draft(request, lambda: case_from_turn(turn=get_object_or_404(Turn, pk=turn_id)))

    def from_question(self, request: HttpRequest, question_id: int) -> HttpResponse:
        return self._draft(request, lambda: case_from_question(question=get_object_or_404(Question, pk=question_id)))

    def response_add(self, request: HttpRequest, obj: Case, post_url_continue: str | None = None) -> HttpResponse:
        self._warn_if_failing(request, obj)
        return super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Case) -> HttpResponse:
        self._warn_if_failing(request, obj)
        return super().response_change(request, obj)

    def _draft(self, request: HttpRequest, make: Callable[[], Case]) -> HttpResponse:
        require(request, "evals.add_case", "agent.view_turn")
        try:
            case = make()
        except CannotDraft as refusal:
            messages.error(request, str(refusal))
            return redirect("admin:evals_case_changelist")
        messages.success(request, "The case is saved. Check that it expects what a good reply would say.")
        return redirect("admin:evals_case_change", case.pk)

    def _warn_if_failing(self, request: HttpRequest, case: Case) -> None:
        for problem in [] if case.needs_model else try_with_search(case.as_spec(), published()).problems:
            found = f"Expected: {problem.expected}. Came: {problem.came}."
            messages.warning(request, f"By search alone, this case fails now. {found}")
