"""Which turns a case copied its words from."""

from django.db.models import Q, QuerySet

from agent.models import Turn
from evals.models import Case

FROM_TURN, FROM_QUESTION = "turn:", "question:"


def turns_behind(cases: QuerySet[Case]) -> QuerySet[Turn]:
    """A question's case has the words of one of those who asked it."""
    origins = list(cases.values_list("origin", flat=True))
    asked = Q(asking__question__in=_ids(origins, FROM_QUESTION), message__in=cases.values("question"))
    return Turn.objects.filter(Q(pk__in=_ids(origins, FROM_TURN)) | asked)


def cases_made_from(turns: QuerySet[Turn]) -> QuerySet[Case]:
    copied = turns_behind(Case.objects.all()).filter(pk__in=turns.values("pk")).values_list("pk", "asking__question")
    origins = [origin for turn, question in copied for origin in (f"{FROM_TURN}{turn}", f"{FROM_QUESTION}{question}")]
    return Case.objects.filter(origin__in=origins)


def _ids(origins: list[str], kind: str) -> list[str]:
    return [origin.removeprefix(kind) for origin in origins if origin.startswith(kind)]
