import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

# The weighted vote with its prior weights. The next change to a relation brings the fitted ones.
RANKS = """
SET CONSTRAINTS ALL IMMEDIATE;
WITH sums AS (
    SELECT relation_id,
           coalesce(max(score) FILTER (WHERE claim = 'asserted'), 0) AS best,
           coalesce(avg(score) FILTER (WHERE claim = 'asserted'), 0) AS mean,
           count(*) FILTER (WHERE claim = 'asserted') AS claims,
           count(DISTINCT paper_id) FILTER (WHERE claim = 'asserted') AS claiming,
           count(DISTINCT paper_id) FILTER (WHERE claim = 'negated') AS denying
    FROM curation_evidence JOIN curation_paper p ON p.id = paper_id
    WHERE is_active AND NOT is_retracted GROUP BY relation_id
)
UPDATE curation_relation
SET support = ARRAY[best, mean, claims, claiming, denying],
    rank = 1000 * (50 - ln(1 / least(greatest(best, 0.02), 0.95) - 1)
        + 1.5 * ln(1 + mean * (greatest(claiming, 1) - 1))
        + 0.3 * ln(greatest(claims, 1)::float / greatest(claiming, 1)) - 0.7 * ln(1 + denying))
FROM sums WHERE id = relation_id;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0009_filter_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Learning",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("is_finished", models.BooleanField(default=False)),
                ("problem", models.TextField(default="")),
                ("comparison", models.JSONField(default=dict)),
                ("is_better", models.BooleanField(default=False)),
                ("weights", models.JSONField(default=dict)),
                ("is_in_use", models.BooleanField(default=False)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="evidence",
            name="audit_order",
        ),
        migrations.AddField(
            model_name="relation",
            name="support",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.FloatField(), null=True, size=None
            ),
        ),
        migrations.AlterField(
            model_name="relation",
            name="status",
            field=models.TextField(
                choices=[
                    ("open", "To review"),
                    ("likely", "Likely"),
                    ("accepted", "Accepted"),
                    ("rejected", "Rejected"),
                    ("disputed", "Disputed"),
                    ("unsupported", "No support"),
                    ("withdrawn", "Withdrawn"),
                ],
                default="open",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(
                    ("claim", "asserted"),
                    ("is_active", True),
                    models.Q(("tier", "curator"), _negated=True),
                    models.Q(("tier", "balanced"), _negated=True),
                ),
                fields=["lot"],
                name="audit_order",
            ),
        ),
        migrations.AddField(
            model_name="learning",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="learning",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_finished", False)),
                fields=("is_finished",),
                name="one_learning_waits",
            ),
        ),
        migrations.AddConstraint(
            model_name="learning",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_in_use", True)),
                fields=("is_in_use",),
                name="one_learning_in_use",
            ),
        ),
        migrations.RunSQL(RANKS, migrations.RunSQL.noop),
    ]
