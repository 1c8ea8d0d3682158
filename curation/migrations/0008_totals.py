"""Fills in what is now derived from the stored votes and evidence."""

from django.db import migrations

FILL = """
UPDATE curation_relation r SET newest = e.newest, negated = e.negated, hedged = e.hedged
FROM (
    SELECT relation_id, max(position) AS newest,
           count(*) FILTER (WHERE claim = 'negated') AS negated,
           count(*) FILTER (WHERE claim = 'hedged') AS hedged
    FROM curation_evidence WHERE is_active GROUP BY relation_id
) e WHERE e.relation_id = r.id;

INSERT INTO curation_share (
    relation_id, is_sample, facet, name, "right", wrong, accepted, rejected)
SELECT id, is_sample, facet,
       CASE facet WHEN 'size' THEN least(sentences, 5)::text ELSE name END,
       (CASE facet WHEN 'size' THEN status = 'accepted' ELSE accepted > 0 END)::int,
       (status = 'rejected' OR facet <> 'size' AND rejected = sentences)::int,
       accepted, rejected
FROM (
    SELECT r.id, r.is_sample, r.status, f.facet, f.name, count(*) AS sentences,
           count(*) FILTER (WHERE verdict = 'accepted') AS accepted,
           count(*) FILTER (WHERE verdict = 'rejected') AS rejected
    FROM curation_relation r
    JOIN curation_evidence e ON e.relation_id = r.id AND e.is_active AND e.claim = 'asserted',
    LATERAL (VALUES ('size', ''), ('finder', e.finder), ('tier', e.tier), ('type', e.type))
        f (facet, name)
    WHERE r.rejected_through > 0
       OR r.id IN (SELECT relation_id FROM curation_evidence WHERE is_active AND verdict <> '')
    GROUP BY r.id, f.facet, f.name
) groups;

INSERT INTO curation_total (is_sample, facet, name, "right", wrong, accepted, rejected)
SELECT is_sample, facet, name, sum("right"), sum(wrong), sum(accepted), sum(rejected)
FROM curation_share GROUP BY is_sample, facet, name;
"""


class Migration(migrations.Migration):
    dependencies = [("curation", "0007_teams")]
    operations = [migrations.RunSQL(FILL, "TRUNCATE curation_share, curation_total")]
