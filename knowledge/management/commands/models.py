from typing import Any

from django.core.management import BaseCommand, CommandError

from knowledge.local_models import catalog
from knowledge.local_models.catalog import CHECKER, EMBEDDING, RETRIEVER, ModelError, ModelFiles, Role

# For each role, the models that go with its default, and what happens without each.
COMPANIONS = {
    EMBEDDING: {
        RETRIEVER.best: "Search will find fewer answers.",
        catalog.RERANKER: "Without a key, the best quote will come first less often.",
    },
    CHECKER: {
        catalog.ENGLISH_CHECKER: "The multilingual checker will judge English too.",
        catalog.LARGE_CHECKER: "The checker will err more often.",
    },
}


class Command(BaseCommand):
    help = "Fetches the multilingual search and checker models, or the ones that the settings name."
    requires_system_checks = []

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        self.verbosity = verbosity
        failures = []
        for role, companions in COMPANIONS.items():
            if (files := catalog.named(role)) is None:
                self._note(f"Skipped: {role.setting} is none.")
            elif failure := self._provide(files, role):
                failures.append(failure)
            elif files.name == role.best:
                for companion, consequence in companions.items():
                    if failure := self._provide(catalog.stored(companion), role):
                        self.stderr.write(f"{failure} {consequence}")
        if failures:
            raise CommandError(" ".join(failures))
        self._note("A twin that is running uses new models after a restart.")

    def _provide(self, files: ModelFiles, role: Role) -> str | None:
        """Returns what went wrong. A folder of the owner's own is never replaced."""
        from knowledge.local_models.runtime import usable

        if files == catalog.stored(files.name) and not usable(files):
            from knowledge.local_models.fetching import fetch  # heavy, and each `twin serve` runs this command

            self._tell(f"Fetching {files.name}{' anew, as it is damaged' if files.folder.exists() else ''}…")
            try:
                fetch(files, role, report=self._tell)
            except ModelError as error:
                return str(error)
        self._note(f"Ready: {files.folder}")
        return None

    def _tell(self, step: str) -> None:
        self.stdout.write(step)
        self.stdout.flush()

    def _note(self, line: str) -> None:
        if self.verbosity:
            self._tell(line)
