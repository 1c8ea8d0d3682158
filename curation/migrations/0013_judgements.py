"""Ties each vote to the sentences that it judges, in place of a position in their order."""

import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

VOTED_SENTENCES = """
SET CONSTRAINTS ALL IMMEDIATE;
CREATE TEMPORARY TABLE standing ON COMMIT DROP AS
SELECT * FROM curation_vote v
WHERE undoes_id IS NULL AND NOT EXISTS (SELECT FROM curation_vote WHERE undoes_id = v.id);
ANALYZE standing;

INSERT INTO curation_votedsentence (vote_id, evidence_id)
SELECT id, evidence_id FROM standing WHERE evidence_id IS NOT NULL
UNION
-- A new extraction may have withdrawn a sentence, and a later one stored it again.
SELECT v.id, e.id FROM standing v
JOIN curation_evidence seen ON seen.relation_id = v.relation_id AND seen.position <= v.through
JOIN curation_evidence e USING (abstract_id, a_start, a_end, b_start, b_end)
WHERE e.relation_id = v.relation_id AND (e.is_active OR e.is_set_aside)
UNION
-- Those that a correction has taken elsewhere since.
SELECT v.id, e.id FROM standing v
JOIN curation_relation r ON r.id = v.relation_id AND v.evidence_id IS NULL
JOIN curation_evidence e ON e.arrival IS NOT NULL AND e.is_active AND e.id <= v.through
    AND least(a_found_id, b_found_id) = least(r.a_id, r.b_id)
    AND greatest(a_found_id, b_found_id) = greatest(r.a_id, r.b_id)
JOIN curation_paper p ON p.id = e.paper_id AND p.is_sample = r.is_sample
WHERE NOT EXISTS (
    SELECT FROM curation_correction c
    WHERE c.spelling IN (a_spelling, b_spelling) AND c.undone_by_id IS NULL
      AND (c.is_everywhere OR c.paper_id = e.paper_id) AND c.created < v.created
);

UPDATE curation_relation SET is_stale = true WHERE id IN (
    SELECT relation_id FROM curation_vote
    UNION SELECT relation_id FROM curation_evidence WHERE arrival IS NOT NULL
    UNION SELECT relation_id FROM curation_evidence JOIN curation_votedsentence ON id = evidence_id
);
"""
CORRECTIONS = """
UPDATE curation_correction c SET
    undone = CASE WHEN undone_by_id IS NOT NULL THEN created END,
    evidence_id = (
        SELECT min(id) FROM curation_evidence
        WHERE paper_id = c.paper_id AND c.spelling IN (a_spelling, b_spelling)
    );

UPDATE curation_relation r SET moved_to = e.relation_id
FROM curation_evidence e JOIN curation_paper p ON p.id = e.paper_id
WHERE e.arrival IS NOT NULL AND e.is_active AND r.is_sample = p.is_sample
  AND least(a_found_id, b_found_id) = least(r.a_id, r.b_id)
  AND greatest(a_found_id, b_found_id) = greatest(r.a_id, r.b_id);
"""
# Where a vote was undone once both had voted, agreement goes by the votes of that moment.
AGREEMENT = """
UPDATE curation_evidence e SET blind_accepts = (
    SELECT count(*) FILTER (WHERE verdict = 'accepted') FROM (
        SELECT DISTINCT ON (user_id) verdict FROM curation_vote
        WHERE evidence_id = e.id AND id <= second.id AND verdict IN ('accepted', 'rejected')
        ORDER BY user_id, id DESC
    ) blind
)
FROM (
    SELECT evidence_id, (array_agg(id ORDER BY id))[2] AS id FROM (
        SELECT evidence_id, min(id) AS id FROM curation_vote
        WHERE verdict IN ('accepted', 'rejected') GROUP BY evidence_id, user_id
    ) firsts GROUP BY evidence_id
) second
WHERE second.evidence_id = e.id AND e.blind_accepts IS NOT NULL AND EXISTS (
    SELECT FROM curation_vote WHERE evidence_id = e.id AND undoes_id IS NOT NULL AND id > second.id
);
"""


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0012_search_indexes"),
    ]

    operations = [
        migrations.CreateModel(
            name="VotedSentence",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "evidence",
                        "vote",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "counts_for",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="curation.relation",
                    ),
                ),
                (
                    "evidence",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="voted",
                        to="curation.evidence",
                    ),
                ),
                (
                    "vote",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="curation.vote",
                    ),
                ),
            ],
        ),
        migrations.RemoveIndex(
            model_name="vote",
            name="whole_votes",
        ),
        migrations.AddField(
            model_name="correction",
            name="evidence",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="curation.evidence",
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="relation",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="curation.relation",
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="undone",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="a_was",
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
            name="added",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="b_was",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="curation.protein",
            ),
        ),
        migrations.AddField(
            model_name="relation",
            name="is_stale",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="relation",
            name="moved_to",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="relation",
            name="rejected_together",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(), null=True, size=None
            ),
        ),
        migrations.AddIndex(
            model_name="relation",
            index=models.Index(
                condition=models.Q(("is_stale", True)), fields=["id"], name="stale_relations"
            ),
        ),
        migrations.RunSQL([VOTED_SENTENCES, CORRECTIONS, AGREEMENT], migrations.RunSQL.noop),
        migrations.RemoveField(model_name="evidence", name="position"),
        migrations.RemoveField(model_name="evidence", name="arrival"),
        migrations.RemoveField(model_name="relation", name="rejected_through"),
        migrations.RemoveField(model_name="vote", name="through"),
    ]
