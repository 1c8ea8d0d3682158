from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import ProtectedError

from curation.actions import votes
from curation.actions.samples import add_samples, remove_samples
from curation.actions.tier_choice import choose_tiers
from curation.models.imports import Import
from curation.models.papers import Abstract, Paper
from curation.models.relations import Evidence, Relation, Verdict
from curation.models.votes import Vote
from curation.queries.precision import Precision, by_minimum, vote_totals
from extraction.counts import Counts
from extraction.errors import UserError

ACCEPTED, REJECTED = Verdict.ACCEPTED, Verdict.REJECTED


@pytest.fixture
def sentences(imported, relation):
    """By R1, by R3, and negated."""
    imported(
        "GRB2 binds SOS1.",
        "We saw an interaction between GRB2 and SOS1.",
        "GRB2 does not bind SOS1.",
    )
    return list(relation("GRB2", "SOS1").evidence.order_by("abstract"))


def status():
    return Relation.objects.get().status


def precision_by_finder(*, samples):
    """With "" for all together."""
    totals = vote_totals(samples=samples)
    return totals and {"": by_minimum(totals)[1], **totals["finder"]}


def undo_last(user):
    votes.undo(user, Vote.objects.standing().first())


def test_one_accepted_sentence_settles_the_relation(sentences, user):
    votes.vote_on_evidence(user, sentences[0], REJECTED)
    assert status() == "open"
    votes.vote_on_evidence(user, sentences[1], ACCEPTED)
    assert status() == "accepted"


def test_rejecting_every_asserted_sentence_rejects_it(sentences, user):
    for sentence in sentences[:2]:
        votes.vote_on_evidence(user, sentence, REJECTED)
    assert status() == "rejected"


def test_undo_adds_a_row_and_restores_the_vote_before(sentences, user):
    votes.vote_on_evidence(user, sentences[0], ACCEPTED)
    votes.vote_on_evidence(user, sentences[0], REJECTED)
    undo_last(user)
    assert status() == "accepted"
    undo_last(user)
    assert (status(), Vote.objects.count()) == ("open", 4)
    assert precision_by_finder(samples=False) == {}


def test_repeated_requests_count_once(sentences, user):
    for _ in range(2):
        votes.vote_on_evidence(user, sentences[0], ACCEPTED)
    vote = Vote.objects.get()
    for _ in range(2):
        votes.undo(user, vote)
    assert (Vote.objects.count(), status()) == (2, "open")


def test_negated_evidence_needs_an_override(sentences, user):
    with pytest.raises(UserError, match="negated"):
        votes.vote_on_evidence(user, sentences[2], ACCEPTED)
    votes.vote_on_evidence(user, sentences[2], ACCEPTED, override=True)
    assert status() == "accepted"


def test_only_negated_or_hedged_evidence_is_no_support(imported):
    imported("GRB2 does not bind SOS1.", "GRB2 may bind SOS1.")
    assert (status(), Relation.objects.get().papers) == ("unsupported", 0)


def test_a_rejected_relation_labels_no_sentence_and_reopens_for_a_new_paper(
    sentences, user, imported
):
    votes.reject_relation(user, sentences[0].relation_id, max(one.id for one in sentences))
    assert status() == "rejected"
    assert precision_by_finder(samples=False)[""] == Precision(Counts(0, 1), Counts(0, 0))
    imported("GRB2 might bind SOS1.")
    assert status() == "rejected"
    imported("SOS1 binds GRB2.")
    assert status() == "open"


def test_a_verdict_does_not_cover_evidence_that_arrived_unseen(sentences, user, imported):
    imported("SOS1 binds GRB2.")
    votes.reject_relation(user, sentences[0].relation_id, max(one.id for one in sentences))
    assert status() == "open"


def test_precision_by_rule(sentences, user, imported, relation):
    imported("MDM2 binds TP53.", "BCL2 binds BAX.")
    votes.vote_on_evidence(user, sentences[0], REJECTED)
    votes.vote_on_evidence(user, sentences[1], ACCEPTED)
    votes.vote_on_evidence(user, sentences[2], REJECTED)
    votes.vote_on_evidence(user, relation("MDM2", "TP53").evidence.get(), ACCEPTED)
    assert precision_by_finder(samples=False) == {
        "": Precision(relations=Counts(2, 0), sentences=Counts(2, 1)),
        "R1": Precision(relations=Counts(1, 1), sentences=Counts(1, 1)),
        "R3": Precision(relations=Counts(1, 0), sentences=Counts(1, 0)),
    }


@pytest.mark.django_db(transaction=True)
def test_votes_cast_at_once_all_count(imported, user):
    imported(*(f"GRB2 binds SOS1 in {number} cells." for number in range(16)))

    def reject(evidence):
        votes.vote_on_evidence(user, evidence, REJECTED)
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(reject, Evidence.objects.all()))
    assert status() == "rejected"
    assert precision_by_finder(samples=False)[""] == Precision(Counts(0, 1), Counts(0, 16))


def test_votes_are_safe_from_cascades(sentences, user):
    votes.vote_on_evidence(user, sentences[0], ACCEPTED)
    with pytest.raises(ProtectedError):
        Paper.objects.all().delete()


def test_changing_tiers_extracts_again_and_loses_no_vote(imported, relation, user, work):
    far = "interacts through its small acidic central domain with"
    choose_tiers(user, [])
    imported("GRB2 binds SOS1.", f"MDM2 {far} TP53.", f"BCL2 {far} BAX.")
    votes.vote_on_evidence(user, Evidence.objects.get(), ACCEPTED)
    choose_tiers(user, ["paths"])
    work()
    assert Evidence.objects.count() == 3
    votes.vote_on_evidence(user, relation("MDM2", "TP53").evidence.get(tier="paths"), ACCEPTED)
    choose_tiers(user, [])
    work()
    pairs = (("GRB2", "SOS1"), ("MDM2", "TP53"), ("BCL2", "BAX"))
    assert [relation(*pair).status for pair in pairs] == ["accepted", "accepted", "withdrawn"]
    assert (Evidence.objects.count(), Vote.objects.count()) == (3, 2)


def test_switching_a_tier_off_and_on_does_not_reopen_a_rejected_relation(imported, user, work):
    choose_tiers(user, ["paths"])
    imported("MDM2 interacts through its small acidic central domain with TP53.")
    evidence = Evidence.objects.get()
    votes.reject_relation(user, evidence.relation_id, evidence.id)
    for tiers in ([], ["paths"]):
        choose_tiers(user, tiers)
        work()
        assert status() == "rejected"


def test_samples_settle_nothing_real_and_leave_without_trace(sentences, user, work, relation):
    add_samples(user)
    add_samples(user)
    work()
    assert Paper.objects.filter(is_sample=True, pmid=None).count() == 25
    assert Relation.objects.filter(is_sample=True, status="open").count() >= 20
    sample = relation("GRB2", "SOS1", is_sample=True).evidence.first()
    votes.vote_on_evidence(user, sample, REJECTED)
    undo_last(user)
    votes.vote_on_evidence(user, sample, ACCEPTED)
    votes.vote_on_evidence(user, sentences[0], REJECTED)
    assert relation("GRB2", "SOS1").status == "open"
    assert precision_by_finder(samples=False)[""].sentences == Counts(0, 1)
    remove_samples()
    counts = [model.objects.count() for model in (Import, Abstract, Paper, Relation, Vote)]
    assert counts == [1, 3, 3, 1, 1]
