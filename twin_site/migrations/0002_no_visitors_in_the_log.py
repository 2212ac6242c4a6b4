"""The admin's log named a case by its question, which may be a visitor's."""

from typing import Any

from django.db import migrations
from django.db.models import CharField, Value
from django.db.models.functions import Concat

ABOUT_VISITORS = {
    ("evals", "case"): "Case",
    ("approvals", "contactrequest"): "Message",
    ("agent", "conversation"): "Conversation",
    ("agent", "turn"): "Turn",
    ("agent", "question"): "Question",
}


def name_by_number(apps: Any, schema_editor: Any) -> None:
    for (app, model), noun in ABOUT_VISITORS.items():
        entries = apps.get_model("admin", "LogEntry").objects.filter(
            content_type__app_label=app, content_type__model=model
        )
        entries.update(object_repr=Concat(Value(f"{noun} "), "object_id", output_field=CharField()))


class Migration(migrations.Migration):
    dependencies = [("twin_site", "0001_initial"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [migrations.RunPython(name_by_number, migrations.RunPython.noop)]
