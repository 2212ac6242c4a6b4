"""An earlier release noted only in the ledger that a call's cost was an estimate."""

from typing import Any

from django.db import migrations


def mark_estimates(apps: Any, schema_editor: Any) -> None:
    calls = apps.get_model("ledger", "Call").objects.filter(state__in=["estimated", "expired"])
    if not (estimated := set(calls.values_list("pk", flat=True))):
        return
    turns = apps.get_model("agent", "Turn").objects
    marked = {
        pk: [attempt | {"estimated": attempt["ledger_call"] in estimated} for attempt in attempts]
        for pk, attempts in turns.values_list("pk", "attempts").iterator()
        if any(attempt["ledger_call"] in estimated for attempt in attempts)
    }
    for pk, attempts in marked.items():
        turns.filter(pk=pk).update(attempts=attempts)


class Migration(migrations.Migration):
    dependencies = [("agent", "0005_welcome_by_language"), ("ledger", "0001_initial")]

    operations = [migrations.RunPython(mark_estimates, migrations.RunPython.noop)]
