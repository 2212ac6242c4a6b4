from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0002_refused_with")]

    operations = [
        migrations.AddField(
            model_name="call", name="failure", field=models.TextField(blank=True, db_default="", default="")
        ),
        migrations.AddField(
            model_name="call",
            name="route",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Equal for calls under the same provider settings.",
                max_length=16,
            ),
        ),
    ]
