from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from twin_site.backups.archive import BackupError
from twin_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Fills the database from a backup. This is also how to move from SQLite to PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A file that `twin backup` wrote.")
        parser.add_argument("--replace", action="store_true", help="Erase what the database holds now.")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            restored = restore(path=file, replace=replace)
        except BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored {restored.rows:,} rows from {file}.")
        if restored.perhaps_sent:
            self.stdout.write(
                f"Approved messages that may have been sent since: {restored.perhaps_sent}. "
                "None goes out until you say so in the admin."
            )
        if restored.waiting:
            self.stdout.write(
                f"Messages that wait for you: {restored.waiting}. Reject any that you have answered since the backup."
            )
