"""A document or a case that is deleted for good leaves no words in old results. Their verdicts stay."""

from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Concat
from django.utils.text import Truncator

from evals.models import Case, Result
from evals.models.cases import NAME_PREFIX
from evals.suite_names import OWN_TITLE
from knowledge.models import Document, Publication
from knowledge.text.contact_details import mask_contact_details

REMOVED = "This reply was removed together with its source."
DELETED_CASE = "A case that was deleted"
WARNING_BEGINS = "The test question “"
FORMER_WARNING = "A test question, since deleted or reworded, would newly fail."


def erase_quotes(results: QuerySet[Result]) -> None:
    results.update(reply=REMOVED, problems=[], documents="")


def remove_quotes(instance: Document, **signal: object) -> None:
    erase_quotes(Result.objects.filter(documents__contains=str(instance.pk)))


def warning_about(question: str) -> str:
    """Editors read it, and the question may be a visitor's."""
    return f"{WARNING_BEGINS}{Truncator(mask_contact_details(question)).chars(200)}” would newly fail."


def forget_deleted_cases(**signal: object) -> None:
    """A case may hold a visitor's words. Runs copy them, and so does a warning that was confirmed."""
    names = Case.objects.values(name=Concat(Value(NAME_PREFIX), "pk", output_field=CharField()))
    results = Result.objects.filter(score__suite=OWN_TITLE, case__startswith=NAME_PREFIX).exclude(case__in=names)
    results.exclude(question=DELETED_CASE).update(question=DELETED_CASE, reply="", problems=[], documents="")

    current = tuple(map(warning_about, Case.objects.values_list("question", flat=True)))
    for publication in Publication.objects.exclude(warnings=[]).only("warnings"):
        kept = [
            FORMER_WARNING if each.startswith(WARNING_BEGINS) and not each.startswith(current) else each
            for each in publication.warnings
        ]
        if kept != publication.warnings:
            Publication.objects.filter(pk=publication.pk).update(warnings=kept)
