import pytest
from django.core.management import call_command
from django.db import connection

from curation.actions.votes import undo, vote_on_evidence
from curation.models.relations import Evidence, Status, Verdict
from curation.models.votes import Vote
from curation.queries.precision import vote_totals

FIRST_RELEASE = """
INSERT INTO curation_import VALUES (1, 'old.txt', now(), false, true, '', '{"imported": 1}', NULL);
INSERT INTO curation_paper (id, is_sample) VALUES (1, false);
INSERT INTO curation_abstract (
    id, title, body, digest, journal, state, note, round, paper_id, source_id)
VALUES (1, 'β', 'NF-κB binds IκBα.', gen_random_uuid(), '', 'done', '', 0, 1, 1);
INSERT INTO curation_protein (id, key, symbol, name, ncbi_gene, uniprot)
VALUES (1, 'FPLX:NFkappaB', 'NFkappaB', '', '', ''), (2, 'HGNC:7797', 'NFKBIA', '', '4792', '');
INSERT INTO curation_relation (
    id, a_id, b_id, is_sample, status, rank, papers, sentences, rejected_through)
VALUES (1, 1, 2, false, 'accepted', 1900, 1, 1, 0);
INSERT INTO curation_evidence (
    id, relation_id, abstract_id, paper_id, a_start, a_end, b_start, b_end, sentence_start,
    sentence_end, is_active, verdict, tier, finder, score, claim, type, word_class, agent, graph)
VALUES (1, 1, 1, 1, 2, 7, 14, 18, 2, 19, true, 'accepted', 'rules', 'R1', 0.9, 'asserted',
    '', '', '', '{"words": [[2, 7], [8, 13], [14, 18]], "arcs": [],
    "matched": [[1, 0, "nsubj"]], "trigger": null}');
INSERT INTO curation_vote (id, user_id, created, relation_id, evidence_id, through, verdict)
SELECT nextval('curation_vote_id_seq'), id, now(), 1, 1, 0, 'accepted' FROM auth_user;
"""


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_data_opens_with_its_votes(signed_in, user):
    call_command("migrate", "curation", "0001", verbosity=0)
    try:
        with connection.cursor() as cursor:
            cursor.execute(FIRST_RELEASE)
    finally:
        call_command("migrate", verbosity=0)
    evidence = Evidence.objects.get()
    assert (evidence.a_name, evidence.b_spelling, evidence.verdict) == ("NF-κB", "ikba", "accepted")
    assert (evidence.a_found.organism, evidence.b_found.organism) == ("", "human")
    assert "IκBα" in signed_in.get("/relations/1/").text
    assert "NFKBIA" in signed_in.get("/export/interactions.csv").getvalue().decode()
    migrated = vote_totals(samples=False)
    assert undo(user, Vote.objects.get()).status == Status.OPEN
    assert vote_totals(samples=False) == {}
    vote_on_evidence(user, evidence, Verdict.ACCEPTED)
    assert vote_totals(samples=False) == migrated != {}


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_opposing_votes_become_a_dispute(user, admin_user):
    call_command("migrate", "curation", "0001", verbosity=0)
    try:
        with connection.cursor() as cursor:
            cursor.execute(FIRST_RELEASE)
            cursor.execute(
                f"UPDATE curation_vote SET verdict = 'rejected' WHERE user_id = {user.id}"
            )
    finally:
        call_command("migrate", verbosity=0)
    evidence = Evidence.objects.get()
    assert (evidence.verdict, evidence.relation.status) == ("", Status.DISPUTED)
