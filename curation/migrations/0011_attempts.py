from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0010_weighted_vote"),
    ]

    operations = [
        migrations.AddField(
            model_name="abstract",
            name="attempts",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
    ]
