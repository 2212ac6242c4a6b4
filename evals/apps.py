from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_delete


class EvalsConfig(AppConfig):
    name = "evals"

    def ready(self) -> None:
        from evals.erasure import remove_quotes
        from knowledge.signals import publication_proposed

        pre_delete.connect(remove_quotes, sender="knowledge.Document")
        publication_proposed.connect(_warn_of_failing_cases)


def _warn_of_failing_cases(**signal: Any) -> list[str]:
    from evals.publishing import warn_of_failing_cases  # it brings all of search, which few commands need

    return warn_of_failing_cases(**signal)
