-- Multiplies the one seed abstract, in the shares that `benchmarks.shares` finds in real imports.
-- Of N evidence rows come N/4 papers, N/3 relations and N/10 votes. Relation 1 gets one sentence in
-- 200, a tenth go to a few more famous ones, and one relation in 50 has the seed's GRB2.
-- The lower a protein's id, the more partners it has.
-- Three relations in 5 are only likely, and one in 3 is known. One vote in 10 belongs to the audit,
-- so it has an early place in its order. One tier, one type and import 2 are rare. A protein in 5
-- is a mouse's orthologue, and one in 400 is a yeast's. Papers span 30 years, and one in 150 is a
-- whole article. One sentence in 5 has a method, one in 7 asserts nothing, and one in 10 is
-- indirect. The gene lists have 100 and 2,000 genes.
CREATE TEMPORARY TABLE size ON COMMIT DROP AS
SELECT %(rows)s::int AS evidence, %(rows)s::int / 4 AS papers, %(rows)s::int / 3 AS relations,
       %(rows)s::int / 25 AS proteins, %(rows)s::int / 10 AS votes,
       (SELECT min(id) FROM auth_user) AS curator;

UPDATE curation_relation SET audit_order = 0.9;
UPDATE curation_evidence SET audit_order = 0.9;

INSERT INTO curation_protein (key, symbol, name, ncbi_gene, uniprot, organism, taxon, orthologue)
SELECT 'NCBIGene:' || n, 'P' || n, 'protein ' || n, n, '', organism, taxon,
       CASE taxon WHEN 10090 THEN 'NCBIGene:' || n - 1 ELSE '' END
FROM size, generate_series(3, proteins) n,
     LATERAL (SELECT CASE WHEN mod(n, 5) = 0 THEN 10090 WHEN mod(n, 400) = 201 THEN 4932
                          ELSE 9606 END AS taxon) own
     JOIN (VALUES (9606, 'human'), (10090, 'mouse'), (4932, 'yeast')) o (taxon, organism) USING (taxon);

INSERT INTO curation_genelist (
    user_id, created, name, text, organism, taxon, size, keys, human_keys, report)
SELECT curator, now(), 'made up', '', 'human', 9606, genes, keys, keys, '{"renamed": []}'
FROM size, unnest(ARRAY[100, 2000]) genes,
     LATERAL (SELECT ARRAY(SELECT key FROM curation_protein WHERE taxon = 9606
                           ORDER BY symbol <> 'GRB2', id > genes / 10, md5(key) LIMIT genes) keys) own;

INSERT INTO curation_paper (pmid, is_sample, is_retracted, rank)
SELECT n, false, mod(n, 1000) = 0, mod(n, 997) FROM size, generate_series(2, papers) n;

INSERT INTO curation_abstract (paper_id, source_id, title, body, pmid, journal, state, note, tier_choice,
                               year, full_text)
SELECT n, source_id, title, replace(body, 'resting', lpad(n::text, 7, '0')), n,
       journal, state, note, tier_choice, 1996 + mod(abs(hashint4(n)), 30),
       CASE WHEN mod(n, 150) = 0 THEN repeat(body || E'\n', 32) ELSE '' END
FROM curation_abstract, size, generate_series(2, papers) n;

INSERT INTO curation_tagging (abstract_id, mentions)
SELECT n, mentions FROM curation_tagging, size, generate_series(2, papers) n;

INSERT INTO curation_paperkey (key, paper_id)
SELECT kind || CASE kind WHEN 'pmid:' THEN n::text ELSE left(md5(n::text), 16) END, n
FROM size, generate_series(2, papers) n, unnest(ARRAY['pmid:', 'text:', 'opening:']) kind;

INSERT INTO curation_importedrecord (source_id, position, pmid, abstract_id, outcome, reason)
SELECT CASE WHEN mod(n, 499) = 0 THEN 2 ELSE 1 END, n, n, n, 'imported', ''
FROM size, generate_series(2, papers) n;

INSERT INTO curation_relation (
    a_id, b_id, audit_order, is_sample, status, rank, papers, sentences)
SELECT CASE WHEN mod(n, 50) = 0 THEN (SELECT id FROM curation_protein WHERE symbol = 'GRB2')
            ELSE 3 + floor(power(shuffled::float / relations, 2.5) * (proteins - 3)) END,
       CASE WHEN mod(n, 50) = 0 THEN 3 + n / 50 ELSE 3 + mod(shuffled * 7919, proteins - 3) END,
       (random() + (n >= votes OR mod(n, 20) <> 5)::int) / 2,
       false, 'open', 0, 0, 0
FROM size, generate_series(2, relations) n, mod(n * 104729::bigint, relations) shuffled;

INSERT INTO curation_evidence (
    relation_id, abstract_id, paper_id, a_start, a_end, b_start, b_end, sentence_start,
    sentence_end, is_active, audit_order, verdict, tier, finder, score, claim, type, word_class, agent,
    is_likely, graph, a_name, b_name, a_spelling, b_spelling, a_found_id, b_found_id, section, methods)
SELECT r.id,
       1 + n / 4, 1 + n / 4, a_start, a_end + mod(n, 4), b_start, b_end, sentence_start, sentence_end,
       true,
       (random() + (n >= votes OR mod(n, 20) <> 3)::int) / 2,
       CASE WHEN mod(n, 200) = 0 OR mod(n, 10) = 7 OR n > votes THEN ''
            WHEN mod(n, 5) = 1 THEN 'rejected' ELSE 'accepted' END,
       coalesce(other.tier, seed.tier), coalesce(other.tier, 'R' || 1 + mod(n, 8)),
       0.5 + random() / 2,
       CASE WHEN mod(n, 7) = 0 AND n > votes THEN (ARRAY['cited', 'hedged', 'negated'])[1 + mod(n, 3)]
            ELSE claim END,
       CASE WHEN mod(n, 991) = 0 THEN 'cleavage' WHEN random() < 0.1 THEN 'activation'
            ELSE type END, word_class, agent,
       doubt.is_likely, graph, a_name, b_name, 'p' || r.a_id, 'p' || r.b_id, r.a_id, r.b_id,
       CASE WHEN mod(n, 983) = 0 THEN 'table' WHEN random() < 0.3 THEN 'results' ELSE 'abstract' END,
       CASE WHEN mod(n, 977) = 0 THEN '{MI:0107}' WHEN random() < 0.03 THEN '{MI:0018}'
            WHEN random() < 0.17 THEN '{MI:0007}'::text[] END
FROM curation_evidence seed, size, generate_series(4, evidence - 1) n, curation_relation r,
     LATERAL (SELECT CASE mod(n, 10) WHEN 7 THEN mod(n / 10, 5) < 2
                                     ELSE mod(r.id, 5) > 1 END AS is_likely) doubt,
     LATERAL (SELECT CASE WHEN doubt.is_likely AND mod(n, 19) > 0 THEN 'balanced'
                          WHEN mod(n, 997) = 0 THEN 'paths'
                          WHEN mod(n, 11) < 4 THEN 'strict' END AS tier) other
WHERE r.id = CASE WHEN mod(n, 200) = 0 THEN 1
                  WHEN mod(n, 10) = 7
                  THEN votes + (10 * power(relations / 1000.0::float, abs(hashint4(n)) / 2.0 ^ 31))::int
                  ELSE 2 + mod(n, relations - 1) END;

-- The seed becomes an article of 60,000 characters, with its sentence in each of 150 paragraphs.
CREATE TEMPORARY TABLE paragraph ON COMMIT DROP AS
SELECT n, length(body) + 1 + 400 * n AS start
FROM curation_abstract, generate_series(0, 149) n WHERE id = 1;

UPDATE curation_abstract
SET full_text = rtrim(repeat(left(body, 398) || E'.\n', 150), E'\n'), full_text_format = 'xml',
    sections = '[["results", "Results", 0, 59999, ""]]'
WHERE id = 1;

UPDATE curation_tagging SET mentions = mentions || (
    SELECT jsonb_agg(jsonb_build_array((one->>0)::int + start, (one->>1)::int + start) || (one - 0 - 0)
                     ORDER BY n, (one->>0)::int)
    FROM paragraph, jsonb_array_elements(mentions) one)
WHERE abstract_id = 1;

INSERT INTO curation_evidence (
    relation_id, abstract_id, paper_id, a_start, a_end, b_start, b_end, sentence_start,
    sentence_end, is_active, verdict, tier, finder, score, claim, type, word_class, agent,
    graph, a_name, b_name, a_spelling, b_spelling, a_found_id, b_found_id, section)
SELECT r.id, 1, 1, a_start + start, a_end + start, b_start + start, b_end + start,
       sentence_start + start, sentence_end + start, true, '', tier, finder, score, claim, type,
       word_class, agent, '{"words": [], "arcs": [], "matched": [], "trigger": null}',
       a_name, b_name, a_spelling, b_spelling, r.a_id, r.b_id, 'results'
FROM curation_evidence seed, size, paragraph, curation_relation r
WHERE seed.id = 1 AND r.id = relations - n / 3;

INSERT INTO curation_vote (user_id, created, relation_id, evidence_id, verdict)
SELECT curator, now(), relation_id, id, verdict FROM size, curation_evidence WHERE verdict <> '';

INSERT INTO curation_votedsentence (vote_id, evidence_id, counts_for_id)
SELECT id, evidence_id, relation_id FROM curation_vote;

INSERT INTO curation_fullreading (abstract_id, user_id, created)
SELECT n, curator, now() FROM size, generate_series(2, votes / 4, 25) n;

INSERT INTO curation_correction (
    user_id, created, paper_id, name, spelling, is_everywhere, found_id, protein_id)
SELECT curator, now(), n, 'Q' || n, 'q' || n, false, n, n + 1
FROM size, generate_series(3, votes / 100) n;

INSERT INTO curation_knownfile (user_id, created, name, rows, size, left_out, kinds)
SELECT curator, now(), 'made up', relations / 3, relations / 3, '{}', '{9606 9606}' FROM size;

INSERT INTO curation_knownpair (a_id, b_id, file_id)
SELECT a_id, b_id, 1 FROM curation_relation WHERE mod(id, 3) = 0;
