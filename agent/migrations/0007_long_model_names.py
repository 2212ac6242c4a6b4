from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agent", "0006_earlier_estimates"),
    ]

    operations = [
        migrations.AlterField(
            model_name="turn",
            name="engine",
            field=models.TextField(),
        ),
    ]
