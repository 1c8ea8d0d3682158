-- Multiplies the one seed abstract. Of N evidence rows come N/4 papers, N/3 relations and N/10
-- votes. Relation 1 gets one sentence in 200, and one relation in 50 has the seed's GRB2.
-- One in 20 is only likely.
CREATE TEMPORARY TABLE size ON COMMIT DROP AS
SELECT %(rows)s::int AS evidence, %(rows)s::int / 4 AS papers, %(rows)s::int / 3 AS relations,
       %(rows)s::int / 25 AS proteins;

INSERT INTO curation_protein (key, symbol, name, ncbi_gene, uniprot)
SELECT 'name:p' || n, 'P' || n, '', '', '' FROM size, generate_series(3, proteins) n;

INSERT INTO curation_paper (is_sample, is_retracted) SELECT false, mod(generate_series, 1000) = 0 FROM size, generate_series(2, papers);

INSERT INTO curation_abstract (paper_id, source_id, title, body, digest, journal, state, note, round)
SELECT n, source_id, title, body, gen_random_uuid(), journal, state, note, round
FROM curation_abstract, size, generate_series(2, papers) n;

INSERT INTO curation_importedrecord (source_id, position, abstract_id, outcome, reason)
SELECT 1, n, n, 'imported', '' FROM size, generate_series(2, papers) n;

INSERT INTO curation_relation (a_id, b_id, is_sample, status, rank, papers, sentences, rejected_through)
SELECT CASE WHEN mod(n, 50) = 0 THEN (SELECT id FROM curation_protein WHERE symbol = 'GRB2')
            ELSE 3 + n / (proteins - 3) END,
       CASE WHEN mod(n, 50) = 0 THEN 3 + n / 50 ELSE 3 + mod(n, proteins - 3) END,
       false, 'open', 0, 0, 0, 0
FROM size, generate_series(2, relations) n;

INSERT INTO curation_evidence (
    relation_id, abstract_id, paper_id, a_start, a_end, b_start, b_end, sentence_start,
    sentence_end, is_active, verdict, tier, finder, score, claim, type, word_class, agent, graph,
    a_name, b_name, a_spelling, b_spelling, a_found_id, b_found_id)
SELECT r.id,
       1 + n / 4, 1 + n / 4, a_start, a_end + mod(n, 4), b_start, b_end, sentence_start, sentence_end,
       true,
       CASE WHEN mod(n, 200) = 0 OR n > evidence / 10 THEN ''
            WHEN mod(n, 5) = 1 THEN 'rejected' ELSE 'accepted' END,
       CASE WHEN mod(r.id, 20) = 7 THEN 'balanced' ELSE tier END,
       CASE WHEN mod(r.id, 20) = 7 THEN 'balanced' ELSE 'R' || 1 + mod(n, 8) END,
       score, claim, type, word_class, agent, graph,
       a_name, b_name, 'p' || r.a_id, 'p' || r.b_id, r.a_id, r.b_id
FROM curation_evidence, size, generate_series(4, evidence - 1) n, curation_relation r
WHERE r.id = CASE WHEN mod(n, 200) = 0 THEN 1 ELSE 2 + mod(n, relations - 1) END;

INSERT INTO curation_vote (user_id, created, relation_id, evidence_id, through, verdict)
SELECT (SELECT min(id) FROM auth_user), now(), relation_id, id, 0, verdict FROM curation_evidence WHERE verdict <> '';
