from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0002_retractions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RequestTurn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("not_before", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Retraction",
            fields=[
                ("pmid", models.PositiveIntegerField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="abstract",
            name="annotations",
            field=models.JSONField(db_default=models.Value([], models.JSONField()), default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="failures",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="import",
            name="hits",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="import",
            name="is_answered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="is_cancelled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="is_pasted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="kind",
            field=models.TextField(
                choices=[("file", "File"), ("pmids", "Pmids"), ("search", "Search")], default="file"
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="next_request",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="import",
            name="problem",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="import",
            name="query",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="import",
            name="refreshes",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="remarks",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="unlisted",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="uses_annotations",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="importedrecord",
            name="attempts",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="importedrecord",
            name="given",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="importedrecord",
            name="is_from_pubmed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="abstract",
            name="state",
            field=models.TextField(
                choices=[
                    ("waiting", "Waiting"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                    ("replaced", "Replaced"),
                    ("cancelled", "Cancelled"),
                ],
                default="waiting",
            ),
        ),
        migrations.AlterField(
            model_name="importedrecord",
            name="outcome",
            field=models.TextField(
                choices=[
                    ("imported", "Imported"),
                    ("revised", "Revised"),
                    ("present", "Already present"),
                    ("no_abstract", "No abstract"),
                    ("not_found", "Not found"),
                    ("not_an_id", "Not a PubMed ID"),
                    ("failed", "Failed"),
                    ("waiting", "To fetch"),
                ]
            ),
        ),
        migrations.AddIndex(
            model_name="import",
            index=models.Index(
                condition=models.Q(("next_request__isnull", False)),
                fields=["next_request"],
                name="imports_to_fetch",
            ),
        ),
        migrations.AddIndex(
            model_name="importedrecord",
            index=models.Index(fields=["source", "outcome", "position"], name="records_by_outcome"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("is_retracted", True)), fields=["id"], name="retracted_papers"
            ),
        ),
    ]
