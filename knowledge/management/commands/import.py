import re
from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from knowledge.importing.readers import FORMATS
from knowledge.importing.sources import Imported, Result, import_path, import_url, publish_outcome
from knowledge.snapshot import published


class Command(BaseCommand):
    help = f"Imports files, folders, pages and feeds ({FORMATS}) as drafts, or published."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="PATH_OR_URL")
        parser.add_argument("--publish", action="store_true", help="publish the documents at once")

    def handle(self, *, sources: list[str], publish: bool, **options: Any) -> None:
        self.counts: Counter[Result] = Counter()
        for source in sources:
            if re.match(r"\w+://", source):
                # Whoever has a terminal here can reach the local network anyway.
                for outcome in import_url(source, allow_private=True):
                    self.report(publish_outcome(outcome) if publish else outcome)
            else:
                import_path(source, publish=publish, report=self.report)
        if publish:
            published()  # stores the passages' vectors now, so that no visitor waits for them
        summary = ", ".join(f"{self.counts[result]} {result}" for result in Result if self.counts[result])
        if self.counts[Result.FAILED]:
            raise CommandError(f"Not everything went in: {summary}.")
        self.stdout.write(f"{summary}.")

    def report(self, outcome: Imported) -> None:
        self.counts[outcome.result] += 1
        if version := outcome.version:
            state = "published" if version.document.published_id == version.pk else "draft"
            line = f"{outcome.result:<9} {outcome.name}: {version.title} (version {version.number}, {state})"
            encoding = getattr(self.stdout, "encoding", None) or "utf-8"
            self.stdout.write(line.encode(encoding, "replace").decode(encoding))  # no name may stop the import
            self.stdout.flush()
        label = outcome.result if outcome.result == Result.FAILED else "note"
        for note in outcome.notes:
            self.stderr.write(f"{label:<9} {outcome.name}: {note}")
