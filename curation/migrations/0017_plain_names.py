from django.db import migrations, models
from django.db.models import Q

LIKELY = """
SET CONSTRAINTS ALL IMMEDIATE;
UPDATE curation_evidence SET is_likely = true WHERE tier = 'balanced'
"""


class Migration(migrations.Migration):
    dependencies = [("curation", "0016_readings_and_checks")]

    operations = [
        migrations.DeleteModel("Shard"),
        migrations.DeleteModel("Counting"),
        migrations.RenameModel("Round", "TierChoice"),
        migrations.RenameModel("Seat", "Assignment"),
        migrations.RenameModel("Share", "RelationFigures"),
        migrations.RemoveIndex("abstract", "abstracts_to_extract_again"),
        migrations.RemoveIndex("evidence", "audit_order"),
        migrations.RenameField("abstract", "round", "tier_choice"),
        migrations.RenameField("relation", "lot", "audit_order"),
        migrations.RenameField("evidence", "lot", "audit_order"),
        migrations.AddField(
            "evidence", "is_likely", models.BooleanField(db_default=False, default=False)
        ),
        migrations.RunSQL(LIKELY, migrations.RunSQL.noop),
        migrations.AddIndex(
            "abstract",
            models.Index(
                name="abstracts_to_extract_again",
                fields=["tier_choice"],
                condition=Q(state__in=["done", "failed"]),
            ),
        ),
        migrations.AddIndex(
            "evidence",
            models.Index(
                name="proposed_in_audit_order",
                fields=["audit_order"],
                condition=Q(is_active=True, claim="asserted")
                & ~Q(tier="curator")
                & Q(is_likely=False),
            ),
        ),
    ]
