"""Work that release 0.3.0 stored. `make_0_3_0.py` says what the team did."""

from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from curation.actions.votes import undo
from curation.launcher.database import migrate
from curation.models.relations import Relation, Status
from curation.models.votes import Vote
from curation.queries.agreement import Agreement
from curation.queries.precision import vote_totals
from curation.queries.tier_choice import current_adjustment

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def upgraded():
    call_command("restore", Path(__file__).with_name("0.3.0.zip"), "--replace")


def statuses():
    return {
        " ".join(sorted((one.a.symbol, one.b.symbol))): one.status
        for one in Relation.objects.exclude(status=Status.WITHDRAWN)
    }


def test_every_judgement_means_what_it_meant(upgraded, work, client, relation):
    assert Vote.objects.count() == 17
    assert (statuses()["Cdc42 Ste20"], statuses()["Bem1 Cdc24"]) == ("accepted", "rejected")
    work()
    assert statuses() == {
        "CDC42 STE20": "accepted",
        "BEM1 CDC24": "rejected",
        "CDC28 SIC1": "accepted",  # by the bundled lexicon
        "PIK3R1 SOS1": "accepted",  # a colleague identified the name
        "MDM4 TP53": "open",  # a colleague made it another protein
        "CCND1 CDK6": "accepted",  # the curator's own correction
        "JAK2 STAT3": "accepted",
        "BAX BCL2": "rejected",
        "SMAD2 SMAD4": "accepted",
        "BARD1 BRCA1": "open",
        "EGFR GRB2": "open",
        "CRKL DOCK2": "accepted",
    }
    assert relation("CDC42", "STE20").a.key == "NCBIGene:850930"  # as its table had it
    merged = relation("CRKL", "DOCK2").evidence.get(is_active=True)
    assert (merged.paper.pmid, merged.relation.papers, merged.votes.count()) == (99000120, 1, 2)
    first = User.objects.get(username="first")
    assert relation("BRCA1", "BARD1").done_by == [first.id]
    assert relation("JAK2", "STAT3").evidence.get().is_ruled
    assert Agreement.from_totals(vote_totals(samples=False)) == (0, 1, 0)

    client.force_login(first)
    assert (
        "entrez gene/locuslink:850930"
        in client.get("/export/interactions.mitab").getvalue().decode()
    )
    page = client.get(f"/relations/{relation('MDM2', 'TP53').id}/", follow=True)
    assert page.context["relation"] == relation("MDM4", "TP53")
    for vote in Vote.objects.standing():
        undo(vote.user, vote)
    assert set(statuses().values()) == {"open"}


def test_an_interrupted_upgrade_is_finished_at_the_next_start(imported):
    imported("GRB2 binds SOS1.")
    Relation.objects.update(is_stale=True, status=Status.REJECTED)
    migrate()
    assert list(Relation.objects.values_list("status", "is_stale")) == [("open", False)]


def test_an_administrator_is_told_what_became_of_their_learnt_model(upgraded, client):
    client.force_login(User.objects.get(is_superuser=True))
    assert current_adjustment().weights == {}
    assert "It is no longer used. Every vote is kept" in client.get("/tiers/").text
    assert client.post("/tiers/learning/", {"use": 1}).status_code == 404
    client.post("/tiers/learning/", {"use": 0})
    assert "It is no longer used" not in client.get("/tiers/").text
