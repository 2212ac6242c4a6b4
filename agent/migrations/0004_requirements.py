from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agent", "0003_connections"),
    ]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="requirements",
            field=models.JSONField(default=list),
        ),
    ]
