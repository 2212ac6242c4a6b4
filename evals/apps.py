from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_delete


class EvalsConfig(AppConfig):
    name = "evals"

    def ready(self) -> None:
        from evals.erasure import forget_deleted_cases, remove_quotes
        from knowledge.signals import publication_proposed

        pre_delete.connect(remove_quotes, sender="knowledge.Document")
        post_delete.connect(forget_deleted_cases, sender="evals.Case")
        publication_proposed.connect(_warn_of_failing_cases)


def _warn_of_failing_cases(**signal: Any) -> list[str]:
    from evals.publishing import warn_of_failing_cases  # it brings all of search, which few commands need

    return warn_of_failing_cases(**signal)
