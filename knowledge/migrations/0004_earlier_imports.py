"""Works out, for documents that are already there, what their source last said and who withdrew them."""

import hashlib
from typing import Any

from django.db import migrations, models


def remember_sources(apps: Any, schema_editor: Any) -> None:
    from knowledge.importing.readers.base import tidy  # every command loads the migrations

    versions = apps.get_model("knowledge", "Version").objects
    for mark in apps.get_model("knowledge", "ImportMark").objects.all():
        for version in versions.filter(document__source=mark.source).order_by("number"):
            text = tidy(f"{version.title}\n{version.url}\n{version.markdown}")
            if hashlib.sha256(text.encode()).hexdigest() == mark.digest:
                versions.filter(pk=version.pk).update(imported=True)
                said = {field: getattr(version, field) for field in ("title", "markdown", "url", "date")}
                apps.get_model("knowledge", "SourceText").objects.create(document_id=version.document_id, merged=said)
                break


def keep_withdrawn(apps: Any, schema_editor: Any) -> None:
    once_published = apps.get_model("knowledge", "Publication").objects.values("document")
    apps.get_model("knowledge", "Document").objects.filter(published=None, pk__in=once_published).update(withdrawn=True)


class Migration(migrations.Migration):
    dependencies = [("knowledge", "0003_merging_and_reports")]

    operations = [
        migrations.RunPython(remember_sources, migrations.RunPython.noop),
        migrations.RunPython(keep_withdrawn, migrations.RunPython.noop),
        # With a default, the column can come back when this is reversed.
        migrations.AlterField("importmark", "digest", models.CharField(max_length=64, default="")),
        migrations.RemoveField("importmark", "digest"),
    ]
