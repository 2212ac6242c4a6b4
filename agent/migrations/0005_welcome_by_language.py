from django.apps.registry import Apps
from django.db import migrations, models

COLUMNS = {f"{part}_{language}": (language, part) for language in ("en", "nl") for part in ("greeting", "questions")}


def gather(apps: Apps, schema_editor: object) -> None:
    for appearance in apps.get_model("agent", "Appearance").objects.all():
        for column, (language, part) in COLUMNS.items():
            appearance.welcome.setdefault(language, {})[part] = getattr(appearance, column)
        appearance.save()


def spread(apps: Apps, schema_editor: object) -> None:
    for appearance in apps.get_model("agent", "Appearance").objects.all():
        for column, (language, part) in COLUMNS.items():
            setattr(appearance, column, appearance.welcome.get(language, {}).get(part, getattr(appearance, column)))
        appearance.save()


class Migration(migrations.Migration):
    dependencies = [
        ("agent", "0004_requirements"),
    ]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="welcome",
            field=models.JSONField(
                blank=True, default=dict, help_text="By language, the `greeting` and `questions` that the owner wrote."
            ),
        ),
        migrations.RunPython(gather, spread),
        *(migrations.RemoveField(model_name="appearance", name=column) for column in COLUMNS),
    ]
