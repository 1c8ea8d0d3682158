from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0020_curating_by_paper"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="attached_to",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="import",
            name="wants_full_text",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="importedrecord",
            name="full_text",
            field=models.TextField(
                choices=[
                    ("full_text_added", "Full text added"),
                    ("full_text_fetched", "Full text fetched"),
                    ("full_text_present", "Full text already present"),
                    ("not_in_pmc", "Not in PMC"),
                    ("withheld", "Withheld by the publisher"),
                    ("full_text_failed", "Full text failed"),
                    ("full_text_waiting", "Full text to fetch"),
                ],
                db_default="",
                default="",
            ),
        ),
        migrations.AddField(
            model_name="importedrecord",
            name="pmcid",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddIndex(
            model_name="importedrecord",
            index=models.Index(
                condition=models.Q(("full_text", ""), _negated=True),
                fields=["source", "full_text", "position"],
                name="records_by_full_text",
            ),
        ),
    ]
