"""A team at the pages, where two features meet."""

import pytest

from curation.actions.tier_choice import choose_tiers
from curation.actions.voting_policy import require_two_votes
from curation.models.gene_tables import GeneTable
from curation.models.known import KnownFile
from curation.models.papers import Abstract
from curation.models.relations import Evidence, Relation
from curation.queries.agreement import Agreement
from curation.queries.precision import vote_totals
from curation.queries.recall import recall

LIKELY = "MDM2 was found together with TP53 in the same particles."
PIK3R1, RELA, SYT1, TP53 = "HGNC:8979", "HGNC:9955", "HGNC:11509", "HGNC:11998"


@pytest.fixture
def found(imported):
    def sentences(*records):
        imported(*records)
        return list(Evidence.objects.order_by("abstract", "sentence_start"))

    return sentences


def shown():
    return {
        " ".join(sorted((one.a.symbol, one.b.symbol))): one.status
        for one in Relation.objects.exclude(status="withdrawn")
    }


def paper(pmid, text, **fields):
    return {"pmid": pmid, "abstract": text, **fields}


def test_under_a_filter_its_sentences_lead_and_the_queue_moves_on_after_them(team, found):
    best, weak = found(paper(1, "MDM2 binds TP53."), paper(2, "The MDM2-TP53 complex is stable."))
    leading, other = sorted((best, weak), key=lambda one: one.score)
    query = f"q={leading.paper.pmid}"
    page = team[0].get(f"/?{query}")
    assert [card.evidence for card in page.context["cards"]] == [leading, other]
    assert page.text.count("Outside the filter") == 1
    assert team[0].vote(leading, "rejected", query).context["cards"][0].evidence == leading


@pytest.mark.parametrize("verdict", ["accepted", "rejected"])
def test_votes_go_with_a_name_that_a_table_identifies_and_come_back(team, found, work, verdict):
    first, _, admin = team
    one, _ = found("In budding yeast, Rad98 binds Mcm99. Thus Mcm99 binds Rad98.")
    first.vote(one, verdict) if verdict == "accepted" else first.reject_all(one)
    admin.load()
    work()
    assert shown() == {"MCM99 RAD98": verdict}
    assert (
        first.get(f"/relations/{one.relation_id}/", follow=True).context["relation"].sentences == 2
    )
    admin.post("/names/tables/4932/remove/")
    work()
    assert shown() == {"Mcm99 Rad98": verdict}


def test_an_identifier_that_was_voted_on_outlasts_its_table(team, found, work):
    first, second, admin = team
    (one,) = found("In budding yeast, Rad98 binds Mcm99.")
    first.vote(one, "accepted")
    admin.load()
    work()
    second.vote(one, "accepted")
    admin.post("/names/tables/4932/remove/")
    work()
    assert shown() == {"MCM99 RAD98": "accepted"}


def test_names_that_curators_left_unidentified_gain_identifiers_too(team, found, work):
    first, second, admin = team
    (one,) = found("GRB2 binds SHC1.")
    for name in ("first", "second"):
        first.correct(one, "unidentified", name, taxon=4896)
    second.vote(one, "accepted")
    found("Without GRB2, there is less SHC1.")
    yeast = {f"{side}_taxon": 4896 for side in ("first", "second")}
    first.add("GRB2", "SHC1", first_protein="unidentified", second_protein="unidentified", **yeast)
    admin.load(b"symbol,synonyms\nRAD98,GRB2\nMCM99,SHC1", organism="fission yeast")
    work()
    assert shown() == {"MCM99 RAD98": "accepted"}
    assert Evidence.objects.filter(verdict="accepted").count() == 2


def test_another_protein_returns_to_the_queue_and_says_why(team, found):
    first, second, _ = team
    (one,) = found("SOS1 binds GRB2.")
    first.vote(one, "accepted")
    assert "This sentence was judged as" in second.correct(one, TP53).text
    assert (shown(), first.exported()) == ({"SOS1 TP53": "open"}, [])
    one.refresh_from_db()
    history = first.get(f"/relations/{one.relation_id}/history/").text
    assert ("Does not count here" in history, "corrected" in history) == (True, True)
    page = second.undo_correction()
    assert (shown(), page.context["cards"][0].evidence) == ({"GRB2 SOS1": "accepted"}, one)


def test_a_correction_answers_wrong_protein_and_the_vote_before_it(team, found):
    first = team[0]
    (one,) = found("SOS1 binds p150.")
    first.vote(one, "accepted")
    first.vote(one, "rejected", reason="wrong protein")
    first.correct(one, PIK3R1)
    assert shown() == {"PIK3R1 SOS1": "open"}
    first.undo()
    assert shown() == {"PIK3R1 SOS1": "accepted"}


@pytest.mark.parametrize("protein", [TP53, "none"])
def test_only_an_administrator_changes_a_ruled_sentence(team, found, protein):
    first, second, admin = team
    ruled, other = found("SOS1 binds GRB2.", "EGFR binds GRB2.")
    first.vote(ruled, "accepted")
    second.vote(ruled, "rejected")
    admin.vote(ruled, "accepted", ruling=1)
    for sentence, scope in ((ruled, "abstract"), (other, "everywhere")):
        assert "only an administrator" in first.correct(sentence, protein, scope=scope).text
    assert shown() == {"GRB2 SOS1": "accepted", "EGFR GRB2": "open"}
    admin.correct(ruled, protein)
    assert len(admin.exported()) == (protein == TP53)
    assert first.undo_correction().status_code == 409


def test_a_waiting_rejection_outlasts_its_tier(team, found, work):
    first, second, admin = team
    (one,) = found(LIKELY)
    require_two_votes(True)
    first.reject_all(one)
    for tiers in ([], ["balanced"]):
        choose_tiers(admin.user, tiers)
        work()
    second.reject_all(one)
    assert shown() == {"MDM2 TP53": "rejected"}


def test_undoing_a_correction_brings_a_rejection_back(team, found):
    first = team[0]
    (one,) = found("SOS1 binds p150.")
    first.correct(one, PIK3R1)
    first.reject_all(one)
    first.correct(one, "none")
    first.undo_correction()
    assert shown() == {"PIK3R1 SOS1": "rejected"}


def test_a_rejection_does_not_cover_what_a_correction_brought_meanwhile(team, found):
    first, second, _ = team
    older, seen = found("SOS1 binds p150.", "SOS1 binds PIK3R1.")
    through = max(older.id, seen.id)
    Evidence.objects.filter(id=seen.id).update(id=through + 1)
    second.correct(older, PIK3R1)
    page = first.send(f"/relations/{seen.relation_id}/reject/", through=through + 1, sentences=1)
    assert (page.status_code, shown()) == (409, {"PIK3R1 SOS1": "open"})


def test_an_added_pair_is_of_the_papers_organism(team, found):
    first, unknown = team[0], {f"{side}_protein": "unidentified" for side in ("first", "second")}
    found("Without FtsU, there is less MinJ.")
    assert "Choose the organism" in first.add("FtsU", "MinJ", **unknown).text
    found("Without FtsU, there is less MinJ. In E. coli, the FtsU protein binds the MinJ protein.")
    first.add("FtsU", "MinJ", **unknown)
    assert [(row["species_a"], row["species_b"]) for row in first.exported()] == [("E. coli",) * 2]
    assert shown() == {"FtsU MinJ": "accepted"}
    assert (
        RELA
        in first.get(
            f"/abstracts/{Abstract.objects.latest('id').id}/meanings/",
            {"first": "Fts", "first_search": "rela"},
        ).text
    )


def test_an_added_pair_outranks_an_earlier_correction_for_everywhere(team, found):
    first = team[0]
    (one,) = found("SOS1 binds p65.")
    first.correct(one, RELA, scope="everywhere")
    found("Without GRB2, there is less p65.")
    first.add("GRB2", "p65", first_protein="HGNC:4566", second_protein=SYT1)
    first.undo_correction()
    assert shown()["GRB2 SYT1"] == "accepted"


@pytest.mark.parametrize("verdict", ["accepted", "rejected"])
@pytest.mark.parametrize(
    ("text", "tab"), [(LIKELY, "likely"), ("GRB2 may bind SOS1.", "unsupported")]
)
def test_a_first_vote_leaves_the_colleagues_tabs_as_they_were(team, found, verdict, text, tab):
    first, second, _ = team
    (one,) = found(text)
    require_two_votes(True)
    first.vote(one, verdict)
    assert (first.tabs(), second.tabs()) == ({"waiting": 1}, {tab: 1})
    page = second.get("/evaluation/").text
    assert ("No votes yet" in page, "1 sentence has one vote" in page) == (False, True)
    assert second.get(f"/?status={tab}&votes=waiting").context["relation"] == one.relation
    second.vote(one, verdict)
    assert shown().popitem()[1] == verdict
    assert Agreement.from_totals(vote_totals(samples=False)).sentences == 1


def test_a_vote_changed_after_seeing_the_other_is_not_blind(team, found):
    first, second, _ = team
    (one,) = found("GRB2 binds SOS1.")
    require_two_votes(True)
    first.vote(one, "accepted")
    second.vote(one, "rejected")
    second.undo()
    second.vote(one, "accepted")
    assert Agreement.from_totals(vote_totals(samples=False)) == (0, 1, 0)


def test_a_second_blind_vote_counts_for_agreement_when_it_rejects_the_whole(team, found):
    first, second, _ = team
    (one,) = found("GRB2 binds SOS1.")
    require_two_votes(True)
    first.vote(one, "rejected")
    first.reject_all(one)
    second.reject_all(one)
    assert Agreement.from_totals(vote_totals(samples=False)) == (1, 0, 0)


def test_agreement_outlasts_a_correction_and_extracting_again(team, found, work):
    first, second, admin = team
    (one,) = found("GRB2 binds SOS1.")
    require_two_votes(True)
    first.vote(one, "accepted")
    second.vote(one, "rejected")
    admin.correct(one, TP53)
    choose_tiers(admin.user, [])
    work()
    assert Agreement.from_totals(vote_totals(samples=False)) == (0, 1, 0)


def test_recall_is_given_with_and_without_likely(team, found):
    sentences = found(f"GRB2 binds SOS1. {LIKELY}")
    for one in sentences:
        team[0].vote(one, "accepted")
    team[0].send(f"/abstracts/{sentences[0].abstract_id}/read/", read=1)
    figures = recall(samples=False)
    assert (figures.to_review.relations.recall, figures.with_likely.relations.recall) == (0.5, 1)


def test_an_export_counts_the_papers_that_it_gives(team, found):
    first = team[0]
    sentences = found(*(paper(n, f"GRB2 binds SOS1 in {n} cells.") for n in (1, 2, 3)))
    first.vote(sentences[0], "accepted")
    assert first.exported("papers=2") == []
    first.vote(sentences[1], "accepted")
    assert [row["pmids"] for row in first.exported("papers=2")] == ["1; 2"]


def test_a_retraction_is_named_and_can_be_exported(team, found):
    first, text = team[0], "GRB2 binds SOS1."
    one, _ = found(paper(1, text), paper(2, "SOS1 binds GRB2."))
    first.vote(one, "accepted")
    found(paper(1, text, retracted=True))
    assert (shown(), first.exported()) == ({"GRB2 SOS1": "open"}, [])
    assert "PMID 1<" in first.get("/export/").text
    assert "retracted paper" in first.get("/export/interactions.mitab")["Left-Out"]
    assert [row["retracted_pmids"] for row in first.exported("retracted=include")] == ["1"]


def test_a_dispute_shows_the_rejection_of_the_whole_relation(team, found):
    first, second, admin = team
    (one,) = found("GRB2 binds SOS1.")
    require_two_votes(True)
    first.vote(one, "accepted")
    second.reject_all(one)
    page = admin.get("/?status=disputed")
    assert {vote.user.username: vote.verdict for vote in page.context["cards"][0].votes} == {
        "first": "accepted",
        "second": "rejected",
    }


def test_an_emptied_relation_says_what_became_of_it(team, found):
    (one,) = found("SOS1 binds p150.")
    team[0].correct(one, "none")
    assert "has set them aside" in team[0].get(f"/relations/{one.relation_id}/", follow=True).text
    assert team[0].get("/relations/0/").status_code == 404


def test_tables_and_known_files_go_only_when_that_is_asked_for(team, work):
    admin = team[2]
    assert "taxon is 4932 and not 4896" in admin.load(taxon=4896).text
    admin.load()
    assert "already" in admin.load(b"symbol,name\nCDC99,").text
    work()
    assert GeneTable.objects.get().size == 2
    admin.load(b"symbol,name\nCDC99,", replace="on")
    work()
    known = KnownFile.objects.create(user=admin.user, name="old", rows=1, size=1, left_out={})
    for url, model in (("/names/tables/4932", GeneTable), (f"/known/{known.id}", KnownFile)):
        assert ("Keep it" in admin.get(f"{url}/remove/").text, model.objects.get().size) == (
            True,
            1,
        )
        admin.post(f"{url}/remove/")
        assert not model.objects.exists()
