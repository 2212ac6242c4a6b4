from typing import Any

from django.core.management import BaseCommand, CommandError

from knowledge.local_models.catalog import CHECKER, EMBEDDING, ModelError, ModelFiles, Role, english_companion, named
from knowledge.local_models.fetching import fetch


class Command(BaseCommand):
    help = "Fetches the multilingual search and checker models, or the ones that the settings name."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        embedding, checker = named(EMBEDDING), named(CHECKER)
        try:
            self._provide(embedding, EMBEDDING)
            self._provide(checker, CHECKER)
        except ModelError as error:
            raise CommandError(str(error)) from error
        if checker and (companion := english_companion(checker)):
            try:
                self._provide(companion, CHECKER)
            except ModelError as error:
                self.stderr.write(f"{error} The multilingual checker will judge English too.")
        self.stdout.write("A twin that is running uses new models after a restart.")

    def _provide(self, files: ModelFiles | None, role: Role) -> None:
        if files is None:
            self.stdout.write(f"Skipped: {role.setting} is none.")
            return
        if not files.present:
            self.stdout.write(f"Fetching {files.name}…")
            fetch(files, role, report=self.stdout.write)
        self.stdout.write(f"Ready: {files.folder}")
