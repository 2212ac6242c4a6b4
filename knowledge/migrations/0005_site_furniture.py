from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0004_earlier_imports"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="sitepage",
            name="knowledge_s_url_d75cb5_idx",
        ),
        migrations.AddField(
            model_name="sitepage",
            name="furniture",
            field=models.JSONField(
                default=list, help_text="On the home page: digests of the text that all pages repeat."
            ),
        ),
        migrations.AddIndex(
            model_name="sitepage",
            index=models.Index(fields=["site"], name="knowledge_s_site_f0cc46_idx"),
        ),
    ]
