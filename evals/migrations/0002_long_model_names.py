from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evals", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="run",
            name="engine",
            field=models.TextField(blank=True, verbose_name="model"),
        ),
    ]
