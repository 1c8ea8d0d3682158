"""Only experiments that were on screen are confirmed, and all of those reach the exports."""

import io
import json

import openpyxl
import pytest

from curation.actions.tier_choice import choose_tiers
from curation.actions.tokens import create_token
from curation.actions.voting_policy import require_two_votes
from curation.models.experiments import FIELDS
from curation.models.relations import Evidence
from tests.curation.exports.test_formats import mitab_rows, table

TWO_HYBRID = {"method": "MI:0018", "bait": "first", "host": "Yeast", "figure": "Fig. 2B"}
MUTANT = {"method": "MI:0096", "feature": "S94A", "feature_of": "second", "effect": "abolishes"}


@pytest.fixture
def sentence(imported):
    imported({"pmid": 7, "abstract": "TEAD1 binds YAP1."})
    Evidence.objects.update(suggested=[dict.fromkeys(FIELDS, "") | {"method": "MI:0019"}])
    return Evidence.objects.get()


def edit(curator, sentence, *experiments, **fields):
    rows = {
        f"experiment_{name}": [one.get(name, "") for one in experiments]
        for name in (*FIELDS, "search")
    }
    return curator.vote(sentence, "accepted", edited=1, **rows, **fields)


def accept_as_shown(curator, sentence):
    (card,) = curator.get(f"/relations/{sentence.relation_id}/").context["cards"]
    return curator.vote(
        sentence, "accepted", experiments=card.experiments_for(curator.user.id).as_json
    )


def methods(curator):
    return [row["method_id"] for row in table(curator.get("/export/experiments.csv"))]


def test_a_suggestion_is_confirmed_only_by_a_vote_that_showed_it(team, sentence):
    first = team[0]
    first.vote(sentence, "accepted")
    (row,) = mitab_rows(first.get("/export/interactions.mitab"))
    assert (methods(first), row[7]) == ([], [("psi-mi", "MI:0110", "text mining")])
    first.undo()
    accept_as_shown(first, sentence)
    assert methods(first) == ["MI:0019"]
    first.undo()
    assert Evidence.objects.values_list("experiments", "methods").get() == (None, ["MI:0019"])


def test_an_edit_goes_with_the_accept_that_was_taken_back(team, sentence):
    edit(team[0], sentence, MUTANT)
    team[0].vote(sentence, "rejected")
    accept_as_shown(team[0], sentence)
    assert methods(team[0]) == ["MI:0019"]


def test_a_mitab_row_is_an_experiment(team, sentence):
    edit(team[0], sentence, TWO_HYBRID, MUTANT, {}, note="Seen twice")
    hybrid, mutant = mitab_rows(team[0].get("/export/interactions.mitab"))
    assert (hybrid[5][0][1], hybrid[6][0][1]) == ("TEAD1", "YAP1")
    assert (hybrid[7], hybrid[12][0][1]) == ([("psi-mi", "MI:0018", "two hybrid")], "MI:0915")
    assert (hybrid[19][0][2], hybrid[20][0][2], hybrid[29][0][:2]) == (
        "bait",
        "prey",
        ("taxid", "4932"),
    )
    assert {("figure legend", "Fig. 2B", ""), ("comment", "Seen twice", "")} <= {*hybrid[28]}
    assert hybrid[26] == [("caution", "Species assumed", "")]
    assert (mutant[37], mutant[38][0][1], mutant[36]) == ([], "94-94", "false")
    assert "disrupting" in mutant[38][0][0]
    assert hybrid[14] != mutant[14]


def test_one_experiment_that_two_sentences_tell_of_is_one_row(team, imported):
    imported("TEAD1 binds YAP1. So YAP1 binds TEAD1.")
    vague, full = Evidence.objects.order_by("sentence_start")
    edit(team[0], vague, {"method": "MI:0018"})
    edit(team[0], full, TWO_HYBRID, TWO_HYBRID | {"figure": "Fig. 3"})
    rows = table(team[0].get("/export/experiments.csv"))
    assert [(row["figure"], row["sentences"].count("binds")) for row in rows] == [
        ("Fig. 2B", 2),
        ("Fig. 3", 1),
    ]


def test_the_tables_and_the_api_have_them_after_extracting_again(team, sentence, work):
    first = team[0]
    edit(first, sentence, TWO_HYBRID | {"note": "=Weak"})
    choose_tiers(first.user, [])
    work()
    assert first.exported()[0]["biogrid_evidence"] == "Two-hybrid"
    (row,) = table(first.get("/export/experiments.csv"))
    assert (row[f"protein_{row['bait']}"], row["figure"], row["note"]) == (
        "TEAD1",
        "Fig. 2B",
        "'=Weak",
    )
    workbook = openpyxl.load_workbook(io.BytesIO(first.get("/export/interactions.xlsx").getvalue()))
    assert workbook["Experiments"]["E2"].value == "MI:0018"
    token = {"Authorization": f"Bearer {create_token(first.user, '')}"}
    (relation,) = first.get("/api/relations", headers=token).json()["relations"]
    assert relation["evidence"][0]["experiments"][0]["method"] == "two hybrid"


def test_the_bait_stays_the_same_name_when_a_correction_swaps_the_sides(team, sentence):
    edit(team[0], sentence, TWO_HYBRID)
    team[0].correct(sentence, "HGNC:11187")
    (row,) = table(team[0].get("/export/experiments.csv"))
    assert (row["protein_a"], row["bait"]) == ("SOS1", "b")


def test_an_edit_stays_blind_and_outranks_a_suggestion_that_was_let_pass(team, sentence):
    first, second, _ = team
    require_two_votes(True)
    edit(first, sentence, TWO_HYBRID)
    for url in (
        "/",
        f"/evidence/{sentence.id}/experiments/",
        f"/relations/{sentence.relation_id}/history/",
    ):
        assert "Fig. 2B" not in second.get(url).text
    accept_as_shown(second, sentence)
    assert methods(first) == ["MI:0018"]
    edit(second, sentence, MUTANT)
    edit(first, sentence, TWO_HYBRID)
    assert methods(first) == ["MI:0018"]


@pytest.mark.parametrize(
    "experiments", [[{"method": "MI:9999"}], [{"bait": "x"}], [3], {"a": 1}, [{}] * 21]
)
def test_bad_experiments_are_refused(team, sentence, experiments):
    assert (
        team[0].vote(sentence, "accepted", experiments=json.dumps(experiments)).status_code == 400
    )


def test_the_picker_knows_synonyms_and_a_list_that_lags_saves_nothing(team, sentence):
    assert (
        'value="MI:0018"'
        in team[0].get("/methods/?experiment_search=y2h").text.split("</option>")[0]
    )
    assert (
        "Choose the method" in edit(team[0], sentence, {"search": "SPR", "method": "MI:0018"}).text
    )
