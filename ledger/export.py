"""The calls as CSV, for a spreadsheet."""

import csv
from typing import Any

from django.db.models import QuerySet

from ledger.models import Call
from ledger.money import in_dollars

MOST_ROWS = 100_000

TEXTS = ["purpose", "model", "state"]
TOKENS = ["input_tokens", "output_tokens", "cache_write_tokens", "cache_read_tokens"]
AMOUNTS = ["reserved", "cost", "saved"]


def write_csv(calls: QuerySet[Call], file: Any) -> None:
    writer = csv.writer(file)
    writer.writerow(["id", "time", "day", *TEXTS, *TOKENS, *(f"{name}_usd" for name in AMOUNTS)])
    fields = ["id", "created_at", "day", *TEXTS, *TOKENS, *(f"{name}_microusd" for name in AMOUNTS)]
    for call in calls.values(*fields).iterator():
        writer.writerow(
            [
                call["id"],
                call["created_at"].isoformat(timespec="seconds"),
                call["day"],
                *(_as_text(call[name]) for name in TEXTS),
                *(call[name] for name in TOKENS),
                *(in_dollars(call[f"{name}_microusd"]) for name in AMOUNTS),
            ]
        )


def _as_text(value: str) -> str:
    """A spreadsheet takes a cell that starts with a sign or a digit for a formula or a number."""
    return value if not value or value[0].isalpha() else f"'{value}"
