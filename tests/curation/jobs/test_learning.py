from curation.actions.tier_choice import choose_tiers
from curation.actions.votes import vote_on_evidence
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.models.tier_choice import Learning
from curation.review.audit import sentences_to_audit

LIKELY = "Both GRB2 and, to a lesser extent, its relatives were recovered in complexes with SOS1."


def test_likely_relations_wait_apart_until_better_evidence_comes(signed_in, imported, user):
    imported(LIKELY)
    assert Relation.objects.get().status == Status.LIKELY
    assert "Nothing is waiting" in signed_in.get("/").text
    assert "only likely" in signed_in.get("/", {"status": "likely"}).text
    assert sentences_to_audit(user.id, 5, samples=False) == []
    imported("GRB2 binds SOS1.")
    assert "raised by 1 more paper" in signed_in.get("/").text
    vote_on_evidence(user, Evidence.objects.get(tier="rules"), Verdict.REJECTED)
    assert Relation.objects.get().status == Status.REJECTED


def test_the_stack_can_be_switched_off(imported, user, work):
    imported(LIKELY)
    choose_tiers(user, [])
    work()
    assert Relation.objects.get().status == Status.WITHDRAWN


def test_a_denial_lowers_the_rank(imported, relation):
    imported("GRB2 binds SOS1.")
    before = relation("GRB2", "SOS1").rank
    imported("GRB2 does not bind SOS1.")
    assert relation("GRB2", "SOS1").rank < before


def test_too_few_votes_change_nothing(admin_client, work):
    admin_client.post("/tiers/learning/")
    work()
    assert "are too few" in admin_client.get("/tiers/").text
    assert not Learning.objects.get().is_in_use


def test_learning_is_adopted_if_better_and_there_is_a_way_back(admin_client, imported, user, work):
    verbs = {"binds": Verdict.ACCEPTED, "phosphorylates": Verdict.REJECTED}
    imported(*(f"In trial {n}, GRB2 {verb} SOS1." for n in range(25) for verb in verbs))
    for evidence in Evidence.objects.all():
        vote_on_evidence(user, evidence, verbs[evidence.sentence.split()[-2]])
    imported("In cells, JAK2 phosphorylates STAT3.")
    unvoted = Evidence.objects.filter(verdict="")
    bundled = unvoted.get().score
    admin_client.post("/tiers/learning/")
    work()
    assert "In use" in admin_client.get("/tiers/").text
    assert unvoted.get().score < bundled - 0.1
    admin_client.post("/tiers/learning/", {"use": 0})
    work()
    assert unvoted.get().score == bundled
