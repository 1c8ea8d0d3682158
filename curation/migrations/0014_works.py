"""Lets a paper be known by several PMIDs, DOIs and texts."""

import django.db.models.deletion
from django.db import migrations, models

FILL = """
SET CONSTRAINTS ALL IMMEDIATE;
UPDATE curation_paper SET is_stale = true;
UPDATE curation_abstract a SET pmid = p.pmid, is_from_pubmed = EXISTS (
    SELECT FROM curation_importedrecord
    WHERE abstract_id = a.id AND source_id = a.source_id AND is_from_pubmed
      AND outcome IN ('imported', 'revised')
)
FROM curation_paper p WHERE p.id = a.paper_id AND p.pmid IS NOT NULL;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0013_judgements"),
    ]

    operations = [
        migrations.CreateModel(
            name="PaperKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "key",
                        "paper",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("key", models.TextField(db_collation="C")),
                (
                    "paper",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="curation.paper",
                    ),
                ),
            ],
        ),
        migrations.RemoveField(
            model_name="abstract",
            name="digest",
        ),
        migrations.AddField(
            model_name="abstract",
            name="doi",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="abstract",
            name="is_from_pubmed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="abstract",
            name="is_notice",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="abstract",
            name="is_preprint",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="abstract",
            name="pmid",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="abstract",
            name="version",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="paper",
            name="is_stale",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="abstract",
            name="source",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="abstracts",
                to="curation.import",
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
                    ("notice", "Notice, not searched"),
                    ("no_abstract", "No abstract"),
                    ("not_found", "Not found"),
                    ("not_an_id", "Not a PubMed ID"),
                    ("failed", "Failed"),
                    ("waiting", "To fetch"),
                ]
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("is_stale", True)), fields=["id"], name="stale_papers"
            ),
        ),
        migrations.RunSQL(FILL, migrations.RunSQL.noop),
    ]
