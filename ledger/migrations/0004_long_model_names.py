from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0003_failure_and_route"),
    ]

    operations = [
        migrations.AlterField(
            model_name="call",
            name="model",
            field=models.TextField(),
        ),
    ]
