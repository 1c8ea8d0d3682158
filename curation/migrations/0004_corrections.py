import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models

NAMES = """
SET CONSTRAINTS ALL IMMEDIATE;
UPDATE curation_protein SET organism = '', taxon = 0 WHERE key LIKE 'FPLX:%';
UPDATE curation_evidence e
SET a_found_id = r.a_id, b_found_id = r.b_id,
    a_name = substr(t.title || ' ' || t.body, a_start + 1, a_end - a_start),
    b_name = substr(t.title || ' ' || t.body, b_start + 1, b_end - b_start)
FROM curation_relation r, curation_abstract t WHERE r.id = e.relation_id AND t.id = e.abstract_id;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0003_fetching"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("name", models.TextField()),
                ("spelling", models.TextField(db_index=True)),
                ("is_everywhere", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="GeneTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("organism", models.TextField()),
                ("taxon", models.PositiveIntegerField(unique=True)),
                ("size", models.PositiveIntegerField()),
                ("genes", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="evidence",
            name="a_found",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.protein",
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="a_is_species_stated",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="evidence",
            name="a_name",
            field=models.TextField(default=""),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="evidence",
            name="a_spelling",
            field=models.TextField(default=""),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="evidence",
            name="arrival",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="b_found",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.protein",
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="b_is_species_stated",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="evidence",
            name="b_name",
            field=models.TextField(default=""),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="evidence",
            name="b_spelling",
            field=models.TextField(default=""),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="evidence",
            name="is_set_aside",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="protein",
            name="organism",
            field=models.TextField(db_default="human"),
        ),
        migrations.AddField(
            model_name="protein",
            name="orthologue",
            field=models.TextField(db_default="", db_index=True),
        ),
        migrations.AddField(
            model_name="protein",
            name="taxon",
            field=models.PositiveIntegerField(db_default=9606),
        ),
        migrations.AlterField(
            model_name="relation",
            name="status",
            field=models.TextField(
                choices=[
                    ("open", "To review"),
                    ("accepted", "Accepted"),
                    ("rejected", "Rejected"),
                    ("unsupported", "No support"),
                    ("withdrawn", "Withdrawn"),
                ],
                default="open",
            ),
        ),
        migrations.RunSQL(NAMES, migrations.RunSQL.noop),
        *(
            migrations.AlterField(
                model_name="evidence",
                name=name,
                field=models.ForeignKey(
                    db_index=False,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to="curation.protein",
                ),
            )
            for name in ("a_found", "b_found")
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(fields=["a_spelling"], name="evidence_by_a_spelling"),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(fields=["b_spelling"], name="evidence_by_b_spelling"),
        ),
        migrations.AddField(
            model_name="correction",
            name="found",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="curation.protein"
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="paper",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="curation.paper"
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="protein",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.protein",
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="undone_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="genetable",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="position",
            field=models.GeneratedField(
                db_persist=True,
                expression=django.db.models.functions.comparison.Coalesce("arrival", "id"),
                output_field=models.BigIntegerField(),
            ),
        ),
    ]
