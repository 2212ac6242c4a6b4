import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0002_dates_and_pins"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="followedsource",
            options={
                "ordering": ["url"],
                "verbose_name": "followed address",
                "verbose_name_plural": "followed addresses",
            },
        ),
        migrations.AddField(
            model_name="document",
            name="gone",
            field=models.BooleanField(
                default=False, help_text="The last import found that its source no longer shows it."
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="withdrawn",
            field=models.BooleanField(default=False, help_text="A person unpublished it, so no import publishes it."),
        ),
        migrations.AddField(
            model_name="followedsource",
            name="whole_site",
            field=models.BooleanField(default=False, help_text="Every public page at and below this address."),
        ),
        migrations.AddField(
            model_name="importjob",
            name="attempts",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="importjob",
            name="dry_run",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="importjob",
            name="is_whole",
            field=models.BooleanField(
                default=False, help_text="The address is a site, or the content a zipped folder."
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="imported",
            field=models.BooleanField(default=False, help_text="An import made it, and no editor."),
        ),
        migrations.AlterField(
            model_name="followedsource",
            name="url",
            field=models.URLField(
                help_text="A site, a page, or an RSS or Atom feed.", max_length=600, unique=True, verbose_name="address"
            ),
        ),
        migrations.CreateModel(
            name="ImportLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("result", models.CharField(max_length=10)),
                ("title", models.TextField(blank=True)),
                ("notes", models.JSONField(default=list)),
                ("warnings", models.JSONField(default=list)),
                (
                    "document",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="knowledge.document",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="knowledge.importjob"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SitePage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("site", models.CharField(max_length=600)),
                ("url", models.CharField(max_length=600)),
                ("etag", models.TextField(blank=True)),
                ("modified", models.TextField(blank=True)),
                ("links", models.JSONField(default=list)),
                (
                    "visited_at",
                    models.DateTimeField(help_text="Set while an import of the site is unfinished.", null=True),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["url"], name="knowledge_s_url_d75cb5_idx")],
            },
        ),
        migrations.CreateModel(
            name="SourceText",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("merged", models.JSONField(help_text="What the newest version has taken in.", null=True)),
                (
                    "conflicting",
                    models.JSONField(blank=True, help_text="A later text, which waits for an editor.", null=True),
                ),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="source_text", to="knowledge.document"
                    ),
                ),
            ],
        ),
    ]
