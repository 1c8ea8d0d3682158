import django.db.models.deletion
import django.db.models.functions.math
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0024_outdated_learning"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Regrouping",
            fields=[
                ("spelling", models.TextField(primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("sentences", models.PositiveIntegerField()),
                ("done", models.PositiveIntegerField(default=0)),
                ("reached", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="evidence",
            name="negations",
        ),
        migrations.RemoveIndex(
            model_name="evidence",
            name="proposed_in_audit_order",
        ),
        migrations.AddField(
            model_name="import",
            name="is_being_removed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="relation",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="evidence",
                to="curation.relation",
            ),
        ),
        migrations.AlterField(
            model_name="relation",
            name="audit_order",
            field=models.FloatField(db_default=django.db.models.functions.math.Random()),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(
                    ("claim", "asserted"),
                    ("is_active", True),
                    models.Q(("tier", "curator"), _negated=True),
                    ("is_likely", False),
                ),
                fields=["audit_order"],
                include=("id", "relation", "paper", "verdict", "pending"),
                name="proposed_in_audit_order",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                fields=["relation", "is_likely", "-score", "id"], name="best_sentences"
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("claim", "negated")),
                fields=["relation", "id"],
                name="negations",
            ),
        ),
        migrations.AddIndex(
            model_name="relation",
            index=models.Index(
                fields=["audit_order"],
                include=("id", "status", "is_sample", "done_by"),
                name="relations_in_audit_order",
            ),
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(
                condition=models.Q(("paper__isnull", False)),
                fields=["paper"],
                name="votes_in_paper",
            ),
        ),
    ]
