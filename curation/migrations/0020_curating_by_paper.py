import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

# The lexicon and the models are new, so every abstract is extracted again. Look-alike letters
# are now spelt as the letters that they stand for.
EXTRACT_AGAIN = """
SET CONSTRAINTS ALL IMMEDIATE;
INSERT INTO curation_tierchoice (created, tiers, is_stale)
SELECT now(), coalesce(
    (SELECT tiers FROM curation_tierchoice ORDER BY id DESC LIMIT 1),
    '["rules", "strict", "balanced"]'
), true WHERE EXISTS (SELECT FROM curation_abstract);
UPDATE curation_evidence SET a_spelling = '' WHERE a_name || b_name ~ '[^ -~]';
"""


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0019_gene_table_files"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="correction",
            name="is_marking",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="paper",
            name="marked_names",
            field=models.JSONField(db_default=models.Value([], models.JSONField()), default=list),
        ),
        migrations.AddField(
            model_name="tierchoice",
            name="is_stale",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="vote",
            name="edits_experiments",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="vote",
            name="paper",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.paper",
            ),
        ),
        migrations.AlterField(
            model_name="paper",
            name="progress",
            field=models.TextField(
                choices=[
                    ("todo", "To do"),
                    ("started", "In progress"),
                    ("second", "Second look"),
                    ("done", "Done"),
                    ("irrelevant", "Not relevant"),
                ],
                db_default="todo",
                default="todo",
            ),
        ),
        migrations.AlterField(
            model_name="tierchoice",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="fullreading",
            name="includes_body",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="paper",
            name="first_curator",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunSQL(EXTRACT_AGAIN, migrations.RunSQL.noop),
    ]
