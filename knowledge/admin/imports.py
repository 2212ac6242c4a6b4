"""Starting imports, watching them, reading their reports, and following addresses."""

from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from knowledge.admin.confirmation import publish_or_ask
from knowledge.admin.conflicts import settle_conflict
from knowledge.admin.import_form import ImportForm, validate_address
from knowledge.admin.pages import Styled, editor, render_page
from knowledge.importing import tasks
from knowledge.importing.outcomes import ImportResult
from knowledge.importing.readers.base import Unreadable, check_size
from knowledge.importing.uploads import pack
from knowledge.models import Document, FollowedSource, ImportJob, ImportLine, Version
from knowledge.publishing.changes import Change

JOBS_A_PAGE = 50
NEEDS_A_LOOK = Q(result__in=[ImportResult.CONFLICT, ImportResult.GONE, ImportResult.FAILED]) | Q(
    warnings__0__isnull=False
)


@admin.register(ImportJob)
class ImportJobAdmin(admin.ModelAdmin[ImportJob]):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        protect = self.admin_site.admin_view
        return [
            path("<int:pk>/publish/", protect(publish_imported), name="knowledge_importjob_publish"),
            path("conflict/<uuid:pk>/", protect(settle_conflict), name="knowledge_importjob_conflict"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        editor(request, "view_importjob")
        tasks.resume_lost_jobs()  # whoever watches need not wait for the next round of upkeep
        versions = Version.objects.select_related("document").defer("markdown").order_by("pk")
        jobs = ImportJob.objects.defer("content").select_related("started_by").order_by("-pk")
        lines = ImportLine.objects.filter(job=OuterRef("pk")).order_by()
        line_count = Subquery(lines.values("job").annotate(count=Count("pk")).values("count"))
        jobs = jobs.annotate(line_count=line_count, needs_attention=Exists(lines.filter(NEEDS_A_LOOK)))
        jobs = jobs.prefetch_related(Prefetch("versions", _with_newest(versions)))
        page = Paginator(jobs, JOBS_A_PAGE).get_page(request.GET.get("page"))
        rows = [(job, list(job.versions.all()), _publishable(job.versions.all())) for job in page]
        return render_page(request, "importjob/progress.html", title="Imports", page=page, rows=rows)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        editor(request, "view_importjob")
        job = self.get_object(request, object_id)
        return _report(request, job) if job else redirect("admin:knowledge_importjob_changelist")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        editor(request, "add_importjob", "add_document", "change_document")
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if not form.is_valid():
            return render_page(request, "importjob/start.html", title="Import a site, files or pages", form=form)
        _queue(request, form)
        return redirect("admin:knowledge_importjob_changelist")


@require_POST
def publish_imported(request: HttpRequest, pk: int) -> HttpResponse:
    editor(request, "view_importjob")
    job = get_object_or_404(ImportJob.objects.defer("content"), pk=pk)
    page = reverse("admin:knowledge_importjob_changelist")
    changes = [Change(document=version.document, version=version) for version in _drafts(job)]
    return publish_or_ask(request, changes, cancel_url=page) or redirect(page)


def _report(request: HttpRequest, job: ImportJob) -> HttpResponse:
    lines = job.lines.select_related("document")
    left_out: dict[str, list[str]] = {}
    for line in lines.filter(result=ImportResult.LEFT_OUT):
        left_out.setdefault(" ".join(line.notes), []).append(line.name)
    urgent = list(lines.filter(NEEDS_A_LOOK))
    others = lines.exclude(result=ImportResult.LEFT_OUT).exclude(pk__in=[line.pk for line in urgent])
    return render_page(
        request,
        "importjob/report.html",
        title=f"Report on {job.name}",
        job=job,
        drafts=_drafts(job),
        sections=[("Needs a look", urgent), ("Would come in" if job.dry_run else "Came in", others)],
        left_out=list(left_out.items()),
        conflicted=set(Document.objects.conflicted().values_list("pk", flat=True)),
    )


def _drafts(job: ImportJob) -> list[Version]:
    return _publishable(_with_newest(job.versions.select_related("document").order_by("pk")))


def _with_newest(versions: QuerySet[Version]) -> QuerySet[Version]:
    return versions.annotate(newest=Version.objects.newest("pk", of="document"))


def _publishable(versions: QuerySet[Any]) -> list[Version]:
    """The drafts that nobody has edited or withdrawn since: an import's button must not undo a person's work."""
    drafts = (version for version in versions if version.pk == version.newest != version.document.published_id)
    return [version for version in drafts if not version.document.withdrawn and not version.document.gone]


def _queue(request: HttpRequest, form: ImportForm) -> None:
    fields = form.cleaned_data
    hours = None if fields["dry_run"] else fields["follow"]
    by = editor(request, *(["add_followedsource"] if hours else []))
    queue = partial(tasks.queue_import, publish=fields["publish"], dry_run=fields["dry_run"], by=by)
    for name, file in form.uploads():
        try:
            check_size(file.size or 0)
        except Unreadable as error:
            messages.error(request, f"Not imported: {name}. {error}")
        else:
            queue(name=name, content=file.read())
    if form.folder_files:
        queue(name=form.folder_files[0][0].partition("/")[0], content=pack(form.folder_files), whole=True)
    for address in filter(None, [fields["site"], *fields["addresses"]]):
        whole = address == fields["site"]
        followed = tasks.follow(url=address, hours=hours, whole_site=whole) if hours else None
        queue(name=address, followed=followed, whole=whole)


@admin.register(FollowedSource)
class FollowedSourceAdmin(Styled, admin.ModelAdmin[FollowedSource]):
    list_display = ["url", "whole_site", "hours", "last_result", "next_check_at"]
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
        if {"url", "whole_site"} & set(form.changed_data):
            tasks.queue_import(name=obj.url, by=editor(request), followed=obj)

    @admin.action(description="Check the selected addresses now", permissions=["change"])
    def check_now(self, request: HttpRequest, sources: QuerySet[FollowedSource]) -> HttpResponse:
        for followed in sources:
            tasks.queue_import(name=followed.url, by=editor(request), followed=followed)
        return redirect("admin:knowledge_importjob_changelist")
