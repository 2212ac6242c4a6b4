from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="pinned",
            field=models.BooleanField(
                default=False, help_text="The model sees it with every question, however large the site."
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="date",
            field=models.CharField(
                blank=True, help_text="When it appeared: 2024, 2024-03 or 2024-03-15.", max_length=10
            ),
        ),
    ]
