from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="paper",
            name="is_retracted",
            field=models.BooleanField(default=False),
        ),
    ]
