from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0008_totals"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("is_active", True)),
                fields=["tier", "relation"],
                name="filter_by_tier",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("is_active", True)),
                fields=["finder", "relation"],
                name="filter_by_finder",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("is_active", True)),
                fields=["type", "relation"],
                name="filter_by_type",
            ),
        ),
    ]
