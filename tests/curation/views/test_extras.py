"""What a curator can say besides yes and no."""

import pytest

from curation.actions.tier_choice import choose_tiers
from curation.actions.votes import undo
from curation.models.papers import Abstract
from curation.models.relations import Evidence
from curation.models.votes import Vote
from curation.queries.recall import recall

MISSED = "Without TP53, there is less MDM2 and less MDM2 RNA."
PAIR = {
    "first": "mdm2",
    "first_protein": "HGNC:6973",
    "second": "TP53",
    "second_protein": "HGNC:11998",
}


@pytest.fixture
def add(signed_in, imported):
    imported(f"GRB2 binds SOS1. {MISSED}")
    abstract = Abstract.objects.get()
    url = f"/abstracts/{abstract.id}/add/"
    place = {"place": signed_in.get(url, PAIR).context["places"][0][0]}
    return lambda **fields: signed_in.post(url, PAIR | place | fields, follow=True)


def test_a_corrected_type_and_direction_last_until_undone(signed_in, imported, user, work):
    imported("JAK2 phosphorylates STAT3.")
    evidence = Evidence.objects.get()
    found, url = evidence.kind, f"/evidence/{evidence.id}/vote/"
    corrected = {"type": "binding", "agent_start": max(evidence.a_start, evidence.b_start)}
    for _ in range(2):
        signed_in.post(url, {"verdict": "accepted", "note": "<i>Seen</i>", **corrected})
    choose_tiers(user, [])
    work()
    assert Evidence.objects.get().kind == corrected
    assert "&lt;i&gt;Seen" in signed_in.get(f"/relations/{evidence.relation_id}/history/").text
    undo(user, Vote.objects.get())
    assert Evidence.objects.get().kind == found


@pytest.mark.parametrize("field", [{"reason": "x"}, {"type": "x"}, {"note": "\0"}, {"verdict": ""}])
def test_a_bad_vote_is_refused(signed_in, imported, field):
    imported("GRB2 binds SOS1.")
    url = f"/evidence/{Evidence.objects.get().id}/vote/"
    assert signed_in.post(url, {"verdict": "rejected", **field}).status_code == 400
    assert not Vote.objects.exists()


def test_an_added_interaction_is_accepted_once_and_survives(add, signed_in, user, work, relation):
    for _ in range(2):
        assert "Added by a curator" in add(type="decrease", first_acts="on").text
    choose_tiers(user, [])
    work()
    added = relation("MDM2", "TP53").evidence.get(is_active=True, verdict="accepted")
    assert (added.tier, added.type, added.side(added.agent).name) == ("curator", "decrease", "MDM2")
    assert "Added by a curator" in signed_in.get("/?status=accepted").text
    assert MISSED in signed_in.get("/export/interactions.csv").getvalue().decode()
    assert undo(user, Vote.objects.get()).status == "withdrawn"


def test_a_pair_that_is_not_in_the_text_is_refused(add):
    assert "must be in the text" in add(place="1 5 900 904").text
    assert "different words" in add(place="1 5 2 5").text
    assert "Choose what" in add(first_protein="HGNC:0").text
    assert Evidence.objects.count() == 1


def test_recall_needs_a_fully_read_and_judged_abstract(add, signed_in, relation):
    add()
    assert "Not known. Votes judge only what was found" in signed_in.get("/evaluation/").text
    abstract = signed_in.get("/papers/find/", follow=True).context["abstract"]
    signed_in.post(f"/abstracts/{abstract.id}/read/", {"read": 1})
    assert recall(samples=False)[:2] == (0, 1)
    found = relation("GRB2", "SOS1").evidence.get()
    signed_in.post(f"/evidence/{found.id}/vote/", {"verdict": "accepted"})
    assert recall(samples=False).to_review.sentences.recall == 0.5
    assert "1 found, 1 missed" in signed_in.get("/evaluation/").text


def test_a_substrates_type_can_be_filtered_and_is_kept_by_the_form(signed_in, imported):
    imported("PARP1 is a substrate of CASP3.")
    sentence = Evidence.objects.get()
    assert signed_in.get("/?type=modification").context["relation"] == sentence.relation
    form = signed_in.get(f"/evidence/{sentence.id}/extras/").text
    assert '<option value="modification" selected>' in form
