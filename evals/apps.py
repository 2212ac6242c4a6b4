from django.apps import AppConfig
from django.db.models.signals import pre_delete


class EvalsConfig(AppConfig):
    name = "evals"

    def ready(self) -> None:
        from evals.erasure import remove_quotes
        from evals.publishing import warn_of_failing_cases
        from knowledge.signals import publication_proposed

        pre_delete.connect(remove_quotes, sender="knowledge.Document")
        publication_proposed.connect(warn_of_failing_cases)
