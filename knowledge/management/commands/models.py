from typing import Any

from django.core.management import BaseCommand, CommandError

from knowledge.local_models.catalog import CHECKER, EMBEDDING, ModelError, named
from knowledge.local_models.fetching import fetch


class Command(BaseCommand):
    help = "Fetches the multilingual search and checker models, or the ones that the settings name."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        fetched = False
        for role in (EMBEDDING, CHECKER):
            files = named(role)
            if files is None:
                self.stdout.write(f"Skipped the {role.task} model: {role.setting} is none.")
                continue
            if not files.present:
                self.stdout.write(f"Fetching {files.name}…")
                try:
                    fetch(files, role, report=self.stdout.write)
                except ModelError as error:
                    raise CommandError(str(error)) from error
                fetched = True
            self.stdout.write(f"The {role.task} model is ready in {files.folder}")
        if fetched:
            self.stdout.write("A twin that is running uses the new models after a restart.")
