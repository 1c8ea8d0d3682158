from django.db import migrations, models

# The learned model is new. What votes taught the old one does not fit it, and its two tiers are
# now one choice. The upgrade has already added the row that has everything extracted again.
NEW_MODEL = """
SET CONSTRAINTS ALL IMMEDIATE;
UPDATE curation_learning SET is_outdated = true WHERE is_finished;
UPDATE curation_tierchoice
SET tiers = '["rules", "strict", "balanced"]'::jsonb || (tiers - '{rules,strict,balanced}'::text[])
WHERE tiers ?| '{strict,balanced}' AND id = (SELECT max(id) FROM curation_tierchoice);
"""


class Migration(migrations.Migration):
    dependencies = [("curation", "0023_known_uploads")]

    operations = [
        migrations.AddField(
            model_name="learning",
            name="is_outdated",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunSQL(NEW_MODEL, migrations.RunSQL.noop),
    ]
