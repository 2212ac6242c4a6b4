"""Starting imports, watching them, and following pages and feeds."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from knowledge.admin.confirmation import publish_or_ask
from knowledge.admin.import_form import ImportForm, validate_address
from knowledge.admin.pages import Styled, editor, render_page
from knowledge.importing import tasks
from knowledge.importing.readers.base import Unreadable, check_size
from knowledge.models import FollowedSource, ImportJob, Version
from knowledge.publishing.changes import Change

JOBS_A_PAGE = 50


@admin.register(ImportJob)
class ImportJobAdmin(admin.ModelAdmin[ImportJob]):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(publish_imported)
        return [path("<int:pk>/publish/", view, name="knowledge_importjob_publish"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        editor(request, "view_importjob")
        versions = Version.objects.select_related("document").defer("markdown").order_by("pk")
        jobs = ImportJob.objects.defer("content").select_related("started_by")
        jobs = jobs.prefetch_related(Prefetch("versions", _with_newest(versions)))
        page = Paginator(jobs, JOBS_A_PAGE).get_page(request.GET.get("page"))
        rows = [(job, list(job.versions.all()), _publishable(job.versions.all())) for job in page]
        return render_page(request, "importjob/progress.html", title="Imports", page=page, rows=rows)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        editor(request, "view_importjob")
        return redirect("admin:knowledge_importjob_changelist")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        editor(request, "add_importjob", "add_document", "change_document")
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if not form.is_valid():
            return render_page(request, "importjob/start.html", title="Import files or addresses", form=form)
        _queue(request, form)
        return redirect("admin:knowledge_importjob_changelist")


@require_POST
def publish_imported(request: HttpRequest, pk: int) -> HttpResponse:
    editor(request, "view_importjob")
    job = get_object_or_404(ImportJob.objects.defer("content"), pk=pk)
    versions = _publishable(_with_newest(job.versions.select_related("document").order_by("pk")))
    page = reverse("admin:knowledge_importjob_changelist")
    changes = [Change(document=version.document, version=version) for version in versions]
    return publish_or_ask(request, changes, cancel_url=page) or redirect(page)


def _with_newest(versions: QuerySet[Version]) -> QuerySet[Version]:
    return versions.annotate(newest=Version.objects.newest("pk", of="document"))


def _publishable(versions: QuerySet[Any]) -> list[Version]:
    """The drafts that nobody has edited since: an old import's button must not undo later work."""
    return [version for version in versions if version.pk == version.newest != version.document.published_id]


def _queue(request: HttpRequest, form: ImportForm) -> None:
    hours, publish = form.cleaned_data["follow"], form.cleaned_data["publish"]
    by = editor(request, *(["add_followedsource"] if hours else []))
    for name, file in form.uploads():
        try:
            check_size(file.size or 0)
        except Unreadable as error:
            messages.error(request, f"Not imported: {name}. {error}")
        else:
            tasks.queue_import(name=name, content=file.read(), publish=publish, by=by)
    for address in form.cleaned_data["addresses"]:
        followed = tasks.follow(url=address, hours=hours) if hours else None
        tasks.queue_import(name=address, publish=publish, by=by, followed=followed)


@admin.register(FollowedSource)
class FollowedSourceAdmin(Styled, admin.ModelAdmin[FollowedSource]):
    list_display = ["url", "hours", "last_result", "next_check_at"]
    search_fields = ["url"]
    actions = ["check_now"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        if db_field.name == "url":
            kwargs |= {"assume_scheme": "https", "validators": [validate_address], "widget": forms.TextInput}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[FollowedSource]:
        finished = ImportJob.objects.filter(followed=OuterRef("pk")).exclude(message="")
        return super().get_queryset(request).annotate(last_result=Subquery(finished.values("message")[:1]))

    @admin.display(empty_value="Not checked yet")
    def last_result(self, followed: Any) -> str | None:
        return followed.last_result

    def save_model(self, request: HttpRequest, obj: FollowedSource, form: Any, change: bool) -> None:
        obj.next_check_at = timezone.now() + timedelta(hours=obj.hours)
        obj.save()
        if "url" in form.changed_data:
            tasks.queue_import(name=obj.url, by=editor(request), followed=obj)

    @admin.action(description="Check the selected addresses now", permissions=["change"])
    def check_now(self, request: HttpRequest, sources: QuerySet[FollowedSource]) -> HttpResponse:
        for followed in sources:
            tasks.queue_import(name=followed.url, by=editor(request), followed=followed)
        return redirect("admin:knowledge_importjob_changelist")
