"""A correction of a name that has more sentences than a request moves."""

import pytest

from curation.actions import corrections
from curation.jobs import regrouping
from curation.jobs.extracting import extract_next_batch
from curation.models.proteins import Correction, Regrouping
from curation.models.relations import Evidence, Relation, Status

PIK3R1 = "HGNC:8979"


@pytest.fixture
def sentences(imported, monkeypatch):
    for module in (corrections, regrouping):
        monkeypatch.setattr(module, "MOST_AT_ONCE", 2)
    imported(*(f"SOS1 binds p150 in {number} cells." for number in range(7)))
    return list(Evidence.objects.order_by("id"))


def shown():
    return {
        " ".join(sorted((one.a.symbol, one.b.symbol))): (one.status, one.sentences)
        for one in Relation.objects.exclude(status=Status.WITHDRAWN)
    }


def test_the_papers_own_move_at_once_and_the_rest_follow(sentences, team, work):
    first, *_ = team
    page = first.correct(sentences[3], PIK3R1, scope="everywhere").text
    assert shown() == {"PIK3R1 SOS1": ("open", 1), "SOS1 p150": ("open", 6)}
    assert "are moving to their pairs: 0 of 7" in page
    regrouping.regroup_batch()
    for url in ("/names/", "/names/regrouping/", f"/papers/{sentences[0].paper_id}/"):
        assert "are moving to their pairs: 2 of 7" in first.get(url).text
    work()
    assert shown() == {"PIK3R1 SOS1": ("open", 7)}
    assert not first.get("/names/regrouping/").text.strip()


def test_no_export_meanwhile_has_the_old_protein(sentences, team):
    first, *_ = team
    first.vote(sentences[6], "accepted")
    first.correct(sentences[0], PIK3R1, scope="everywhere")
    (row,) = first.exported()
    assert {row["protein_a"], row["protein_b"]} == {"PIK3R1", "SOS1"}


def test_undo_halfway_restores_all(sentences, team, work):
    first, second, _ = team
    second.reject_all(sentences[0])
    first.correct(sentences[0], "none", scope="everywhere")
    regrouping.regroup_batch()
    regrouping.regroup_batch()
    assert shown() == {"SOS1 p150": ("rejected", 3)}
    first.undo_correction()
    work()
    assert shown() == {"SOS1 p150": ("rejected", 7)}


def test_a_vote_on_the_old_pair_meanwhile_does_not_count_for_the_new(sentences, team, work):
    first, second, _ = team
    first.correct(sentences[0], "HGNC:4566", name="first", scope="everywhere")
    second.vote(sentences[6], "accepted")
    work()
    assert shown() == {"GRB2 p150": ("open", 7)}


def test_a_ruling_on_the_last_sentence_still_forbids_it(sentences, team, work):
    first, second, admin = team
    first.vote(sentences[6], "accepted")
    second.vote(sentences[6], "rejected")
    admin.vote(sentences[6], "rejected", ruling=1)
    answer = first.correct(sentences[0], PIK3R1, scope="everywhere")
    assert "only an administrator" in answer.text
    assert not Correction.objects.exists()
    assert not Regrouping.objects.exists()


def test_what_is_imported_meanwhile_is_corrected_too(sentences, team, imported):
    team[0].correct(sentences[0], PIK3R1, scope="everywhere")
    imported("Here too SOS1 binds p150.")
    assert shown() == {"PIK3R1 SOS1": ("open", 8)}


def test_a_first_blind_vote_and_extracting_again_halfway(sentences, team, work):
    first, second, admin = team
    admin.post("/team/voting/", {"votes": 2})
    second.vote(sentences[6], "accepted")
    first.correct(sentences[0], PIK3R1, scope="everywhere")
    regrouping.regroup_batch()
    admin.post("/tiers/", {"tiers": "default"})
    extract_next_batch()
    work()
    assert shown() == {"PIK3R1 SOS1": ("open", 7)}
    first.vote(sentences[6], "accepted")
    assert shown() == {"PIK3R1 SOS1": ("accepted", 7)}
