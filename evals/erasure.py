"""A document that is deleted for good leaves no quotes in old results. Their verdicts stay."""

from django.db.models import QuerySet

from evals.models import Result
from knowledge.models import Document

REMOVED = "This reply was removed together with its source."


def erase_quotes(results: QuerySet[Result]) -> None:
    results.update(reply=REMOVED, problems=[], documents="")


def remove_quotes(instance: Document, **signal: object) -> None:
    erase_quotes(Result.objects.filter(documents__contains=str(instance.pk)))
