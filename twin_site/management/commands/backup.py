from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from twin_site.backups.archive import BackupError
from twin_site.backups.saving import back_up


class Command(BaseCommand):
    help = "Writes the whole database to one file. The twin may keep serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="Such as twin.jsonl.gz. An earlier backup there is replaced.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            back_up(path=file)
        except BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(
            f"Wrote {file} ({file.stat().st_size:,} bytes). It holds visitors' messages: keep it private."
        )
