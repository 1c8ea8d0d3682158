"""Curating paper by paper, through the pages."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.actions.voting_policy import require_two_votes
from curation.models.papers import Abstract, Paper, TaggedName
from curation.models.proteins import Correction, OrganismChoice
from curation.models.relations import Evidence
from curation.models.votes import Vote
from curation.presentation.paper_text import PaperText
from curation.queries.recall import recall

MDM2, TP53 = "HGNC:6973", "HGNC:11998"


@pytest.fixture
def papers(imported):
    def with_texts(*texts):
        imported(*({"pmid": n, "abstract": text} for n, text in enumerate(texts, 1)))
        return list(Paper.objects.order_by("pmid"))

    return with_texts


def states(page):
    return {
        " ".join(sorted((one.relation.a.symbol, one.relation.b.symbol))): one.state
        for one in page.context["pairs"]
    }


def page_of(curator, paper):
    return curator.get(f"/papers/{paper.id}/")


def accept_shown(curator, paper):
    shown = page_of(curator, paper).context["cards"][0].evidence
    return curator.vote(shown, "accepted", f"paper={paper.id}")


def reject_pair(curator, paper):
    pair = page_of(curator, paper).context["pair"]
    url = f"/relations/{pair.relation.id}/reject/?paper={paper.id}"
    return curator.send(url, through=pair.newest, sentences=len(pair.sentences))


def progress():
    return list(Paper.objects.order_by("pmid").values_list("progress", "curator__username"))


def test_a_pair_accepted_from_one_paper_is_still_asked_about_in_another(team, papers):
    first = team[0]
    one, other = papers("GRB2 binds SOS1.", "Here too, GRB2 binds SOS1.")
    assert "No pair is left" in accept_shown(first, one).text
    assert [(row["pmids"], row["unreviewed_pmids"]) for row in first.exported()] == [("1", "2")]
    page = page_of(first, other)
    assert (states(page), "accepted from another paper" in page.text) == (
        {"GRB2 SOS1": "open"},
        True,
    )
    accept_shown(first, other)
    assert [(row["pmids"], row["unreviewed_pmids"]) for row in first.exported()] == [("1; 2", "")]


def test_rejecting_a_pair_in_one_paper_leaves_the_others(team, papers, relation):
    first = team[0]
    one, other = papers("GRB2 binds SOS1. SOS1 binds GRB2.", "Here too, GRB2 binds SOS1.")
    assert states(reject_pair(first, one)) == {"GRB2 SOS1": "rejected"}
    assert (relation("GRB2", "SOS1").status, relation("GRB2", "SOS1").papers) == ("open", 1)
    assert "reopened" not in first.get("/").text
    accept_shown(first, other)
    assert [(row["pmids"], row["unreviewed_pmids"]) for row in first.exported()] == [("2", "")]
    undone = first.send(f"/votes/{Vote.objects.get(evidence=None).id}/undo/?paper={other.id}")
    assert (undone.context["paper"], states(undone)) == (one, {"GRB2 SOS1": "open"})


def test_a_paper_with_an_undone_rejection_outlasts_its_import(team, papers):
    (paper,) = papers("GRB2 binds SOS1.")
    reject_pair(team[0], paper)
    team[0].undo()
    team[0].send(f"/papers/{paper.id}/todo/")
    team[0].post(f"/imports/{paper.abstracts.get().source_id}/remove/")
    assert Paper.objects.get() == paper


def test_each_further_method_of_an_accepted_pair_is_offered_once(team, papers):
    (paper,) = papers(
        "GRB2 binds SOS1 in a two-hybrid assay. SOS1 binds GRB2 in a two-hybrid screen. "
        "GRB2 binds SOS1 in pull-down assays. MDM2 binds TP53."
    )
    page, offered = page_of(team[0], paper), []
    while cards := page.context.get("cards"):
        offered.append(str(cards[0].evidence.methods))
        page = team[0].vote(cards[0].evidence, "accepted", f"paper={paper.id}")
    assert sorted(offered) == ["None", "['MI:0018']", "['MI:0096']"]


def test_colleagues_are_handed_different_papers_and_done_can_be_undone(team, papers):
    first, second, _ = team
    stored = papers("GRB2 binds SOS1.", "MDM2 binds TP53.", "The weather was fine.")
    for rank, paper in enumerate(reversed(stored)):
        Paper.objects.filter(id=paper.id).update(rank=rank)
    handed = [one.send("/papers/next/").context["paper"] for one in (first, second, first)]
    assert handed == [stored[0], stored[1], stored[0]]
    assert "second" in first.get("/papers/?status=started").text
    following = first.send(f"/papers/{stored[0].id}/done/")
    assert (following.context["paper"], "Last paper, PMID 1" in following.text) == (stored[2], True)
    first.send(f"/papers/{stored[0].id}/started/?paper={stored[2].id}")
    assert progress() == [("started", "first"), ("started", "second"), ("todo", None)]


@pytest.mark.parametrize("most", [1, 2000])
def test_filters_choose_the_same_papers_whether_few_or_many_pass(team, papers, monkeypatch, most):
    monkeypatch.setattr("curation.review.paper_queue._MOST_SENTENCES", most)
    papers("GRB2 binds SOS1.", "MDM2 binds TP53.", "GRB2 binds EGFR.", "JAK2 phosphorylates GRB2.")
    page = team[0].get("/papers/?q=GRB2&type=binding")
    assert {one.paper.pmid for one in page.context["papers"]} == {1, 3}
    assert team[0].send("/papers/next/?q=GRB2&type=binding").context["paper"].pmid in (1, 3)


def test_a_paper_without_pairs_is_listed_and_can_be_set_aside(team, papers):
    (paper,) = papers("The weather was fine.")
    assert "The weather was fine." in team[0].get("/papers/").text
    assert not team[0].get("/papers/?q=GRB2").context["papers"]
    assert team[0].send(f"/papers/{paper.id}/irrelevant/")["HX-Redirect"].startswith("/papers/?")
    assert progress() == [("irrelevant", "first")]


def test_with_two_votes_a_finished_paper_goes_to_a_colleague_who_sees_no_vote(team, papers):
    first, second, _ = team
    (paper,) = papers("GRB2 binds SOS1.")
    require_two_votes(True)
    assert states(accept_shown(first, paper)) == {"GRB2 SOS1": "waiting"}
    first.send(f"/papers/{paper.id}/done/")
    assert progress() == [("second", "first")]
    page = second.send("/papers/next/")
    assert (states(page), page.context["cards"][0].votes) == ({"GRB2 SOS1": "open"}, [])
    accept_shown(second, paper)
    second.send(f"/papers/{paper.id}/done/")
    assert progress() == [("done", "second")]


def test_a_blind_rejection_gets_one_second_look_even_if_that_is_put_back(team, papers):
    first, second, _ = team
    (paper,) = papers("GRB2 binds SOS1. MDM2 binds TP53.")
    require_two_votes(True)
    reject_pair(first, paper)
    first.send(f"/papers/{paper.id}/done/")
    second.send("/papers/next/")
    second.send(f"/papers/{paper.id}/todo/")
    assert progress() == [("second", "first")]
    second.vote(Evidence.objects.filter(voted=None).get(), "accepted", f"paper={paper.id}")
    assert "Needs another vote" not in page_of(first, paper).text
    second.send(f"/papers/{paper.id}/done/")
    assert progress() == [("done", "second")]


def test_setting_the_organism_keeps_what_curators_have_chosen(team, papers):
    first = team[0]
    one, other = papers("GRB2 binds SOS1.", "Here GRB2 binds SOS1. We made MDM2. We saw TP53.")
    first.correct(Evidence.objects.get(paper=one), "HGNC:11188", scope="everywhere")
    form = first.get(f"/abstracts/{other.abstracts.get().id}/add/", {"first": "SOS1"})
    assert form.context["sides"][0][2]["tagged"].symbol == "SOS2"
    first.add("MDM2", "TP53", first_protein=MDM2, second_protein="HGNC:12003")
    page = first.send(f"/abstracts/{other.abstracts.get().id}/organism/", taxon=10090)
    assert (page.status_code, {*states(page_of(first, other))}) == (200, {"Grb2 Sos2", "MDM2 TP73"})


def test_pairs_that_were_rejected_whole_do_not_hold_recall_back(team, papers):
    (paper,) = papers("GRB2 binds SOS1. MDM2 binds TP53.")
    accept_shown(team[0], paper), reject_pair(team[0], paper)
    team[0].send(f"/abstracts/{paper.abstracts.get().id}/read/", read=1)
    assert recall(samples=False)[:2] == (1, 0)


def test_a_pair_across_sentences_quotes_both_and_nothing_between(team, papers):
    papers("We purified MDM2. That took a week. Then TP53 came down with it.")
    page = team[0].add("MDM2", "TP53", first_protein=MDM2, second_protein=TP53)
    quoted = "We purified MDM2. … Then TP53 came down with it."
    assert (page["HX-Redirect"][:8], Evidence.objects.get().sentence) == ("/papers/", quoted)
    assert team[0].exported()[0]["sentences"] == f"{quoted} [PMID 1]"
    assert "That took" not in team[0].get("/?status=accepted").text


def test_a_protein_with_itself_goes_through_review_and_every_export(team, papers):
    first = team[0]
    (paper,) = papers("TP53 forms a homodimer. The crystal held two of MDM2.")
    assert states(accept_shown(first, paper)) == {"TP53 TP53": "accepted"}
    first.add("MDM2", "MDM2", first_protein=MDM2, second_protein=MDM2)
    assert {(row["key_a"], row["key_b"]) for row in first.exported()} == {(MDM2,) * 2, (TP53,) * 2}
    mitab, sif, graphml = (
        first.get(f"/export/interactions.{ending}").getvalue().decode()
        for ending in ("mitab", "sif", "graphml")
    )
    assert "\nuniprotkb:P04637\tuniprotkb:P04637\t" in mitab
    assert "TP53\tbinding\tTP53" in sif
    assert (graphml.count("<node "), graphml.count("<edge ")) == (2, 2)
    first.correct(Evidence.objects.get(a_name="TP53"), "HGNC:12003")
    assert "TP73 TP73" in states(page_of(first, paper))


def test_one_action_sets_the_organism_and_one_undoes_it(team, papers):
    first, second, _ = team
    (paper,) = papers("GRB2 binds SOS1. MDM2 binds TP53.")
    accept_shown(first, paper), accept_shown(second, paper)
    before = first.exported()
    assert {row["species_source_a"] for row in before} == {"assumed"}
    first.send(f"/abstracts/{paper.abstracts.get().id}/organism/", taxon=10090)
    (own,) = first.exported()
    assert (own["species_a"], own["species_b"], own["species_source_b"]) == (
        "mouse",
        "mouse",
        "set by a curator",
    )
    assert "Back for review" in page_of(second, paper).text
    first.send(f"/organisms/{OrganismChoice.objects.get().id}/undo/")
    assert first.exported() == before


def test_the_organism_holds_for_names_that_arrive_later(team, papers):
    (paper,) = papers("GRB2 binds SOS1.")
    team[0].send(f"/abstracts/{paper.abstracts.get().id}/organism/", taxon=10116)
    papers("GRB2 binds SOS1. MDM2 binds TP53.")
    assert set(Evidence.objects.values_list("relation__a__taxon", "relation__b__taxon")) == {
        (10116, 10116)
    }


def test_a_correction_takes_an_accession_that_the_lexicon_lacks(team, papers):
    papers("GRB2 binds SOS1.")
    sentence = Evidence.objects.get()
    offered = team[0].get(f"/evidence/{sentence.id}/correction/", {"search": "A0A9Z9ZZZ1"}).text
    assert 'value="accession:A0A9Z9ZZZ1"' in offered
    assert "neither a UniProt" in team[0].correct(sentence, "accession:x y", taxon=7955).text
    team[0].correct(sentence, "accession:A0A9Z9ZZZ1", taxon=7955)
    accept_shown(team[0], sentence.paper)
    (row,) = team[0].exported()
    assert (row["uniprot_b"], row["species_b"], row["protein_b"]) == (
        "A0A9Z9ZZZ1",
        "zebrafish",
        "SOS1",
    )


def test_a_marked_name_gains_its_pairs_until_that_is_undone(team, papers, work):
    first = team[0]
    (paper,) = papers("GRB2 binds the guardian.")
    first.send(f"/abstracts/{paper.abstracts.get().id}/name/", first="guardian", first_protein=TP53)
    work()
    assert states(page_of(first, paper)) == {"GRB2 TP53": "open"}
    first.send(f"/corrections/{Correction.objects.get().id}/undo/")
    work()
    assert states(page_of(first, paper)) == {}


def test_having_read_the_abstract_says_nothing_of_a_body_that_comes_later(team, papers, work):
    (paper,) = papers("GRB2 binds SOS1.")
    accept_shown(team[0], paper)
    team[0].send(f"/abstracts/{paper.abstracts.get().id}/read/", read=1)
    body = "MDM2 binds TP53."
    paper.abstracts.update(
        full_text=body, sections=[["results", "", 0, len(body), ""]], state="waiting"
    )
    work()
    accept_shown(team[0], paper)
    assert (recall(samples=False).abstracts, recall(samples=False).with_likely.sentences.right) == (
        1,
        1,
    )


def test_a_judged_sentence_of_an_earlier_revision_is_found_in_the_text(team, papers):
    (paper,) = papers("GRB2 binds SOS1.")
    accept_shown(team[0], paper)
    papers("A sentence came first. GRB2 binds SOS1.")
    page = team[0].get(f"/papers/{paper.id}/?sentence={Evidence.objects.get().id}")
    start, end, *_ = map(int, page.context["cards"][0].in_text.split())
    assert page.context["abstract"].text[start:end] in ("GRB2", "SOS1")


TEXTS = st.text("ab <>&\"'\r𝛼", max_size=20)


@given(TEXTS, TEXTS, st.lists(st.tuples(st.integers(0, 40), st.integers(1, 9)), max_size=5))
def test_the_marked_text_keeps_every_character_at_its_offset(title, body, names):
    abstract = Abstract(title=title, body=body)
    tagged = [TaggedName(start, start + length, "", "name:x", False) for start, length in names]
    marked = PaperText(abstract, tagged, []).html
    shown = re.findall(r'data-from="(\d+)">(.*?)</(?:h1|p)>', marked, re.S)
    for start, content in shown[not title :]:
        text = html.unescape(re.sub("<[^>]*>", "", content))
        assert text == (body if int(start) else title).replace("\r", " ")
    assert len(shown) == 1 + bool(body)
