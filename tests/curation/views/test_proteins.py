from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from curation.actions.samples import add_samples
from curation.actions.votes import vote_on_evidence
from curation.models.proteins import Protein
from curation.models.relations import Verdict


def page_of(client, symbol, rest=""):
    page = client.get(f"/proteins/{Protein.objects.get(symbol=symbol).id}/{rest}")
    return html.fromstring(page.text)


def partners(page):
    return [cell.text_content().strip() for cell in page.xpath("//tbody//th")]


def test_partners_and_their_network_lead_to_the_evidence(signed_in, imported, relation, user):
    imported(
        "GRB2 binds SOS1. GRB2 binds EGFR. EGFR phosphorylates SOS1. GRB2 binds TP53.",
        "EGFR interacts with GRB2. MDM2 binds TP53.",
    )
    vote_on_evidence(user, relation("GRB2", "SOS1").evidence.get(), Verdict.ACCEPTED)
    vote_on_evidence(user, relation("GRB2", "TP53").evidence.get(), Verdict.REJECTED)
    page = page_of(signed_in, "GRB2")
    assert partners(page) == ["EGFR", "SOS1"]
    assert {edge.get("href"): edge.get("class") for edge in page.find_class("edge")} == {
        f"/relations/{relation('GRB2', 'SOS1').id}/": "edge accepted",
        f"/relations/{relation('GRB2', 'EGFR').id}/": "edge open",
        f"/relations/{relation('EGFR', 'SOS1').id}/": "edge open between",
    }
    assert partners(page_of(signed_in, "GRB2", "?status=rejected")) == ["TP53"]
    assert partners(page_of(signed_in, "GRB2", "?papers=2")) == ["EGFR"]


def test_a_hub_is_paged_with_no_more_queries(signed_in, imported, monkeypatch):
    monkeypatch.setattr("curation.views.proteins._PAGE_SIZE", 3)
    counts = []
    for last in (2, 6):
        imported(*(f"MDM2 binds SMAD{number}." for number in range(1, last)))
        with CaptureQueriesContext(connection) as queries:
            first = page_of(signed_in, "MDM2")
        counts.append(len(queries))
    second = page_of(signed_in, "MDM2", first.xpath("//a[.='Next']/@href")[0])
    assert sorted(partners(first) + partners(second)) == [f"SMAD{n}" for n in range(1, 6)]
    assert counts[0] == counts[1]


def test_samples_stay_apart_and_symbols_stay_text(signed_in, imported, user, work):
    add_samples(user)
    work()
    in_samples = partners(page_of(signed_in, "GRB2"))
    assert "SOS1" in in_samples
    imported("GRB2 binds SMAD7.")
    Protein.objects.filter(symbol="SMAD7").update(symbol="<u>x</u>")
    page = page_of(signed_in, "GRB2")
    assert (partners(page), page.xpath("//u")) == (["<u>x</u>"], [])
    assert partners(page_of(signed_in, "GRB2", "samples/")) == in_samples


def test_more_partners_than_can_be_sorted_are_all_reached(signed_in, imported, monkeypatch):
    monkeypatch.setattr("curation.views.proteins._PAGE_SIZE", 3)
    monkeypatch.setattr("curation.queries.links.MOST_SORTED", 1)
    imported(*(f"MDM2 binds SMAD{number}." for number in range(1, 6)))
    first = page_of(signed_in, "MDM2")
    second = page_of(signed_in, "MDM2", first.xpath("//a[.='Next']/@href")[0])
    assert sorted(partners(first) + partners(second)) == [f"SMAD{n}" for n in range(1, 6)]
    assert "1 to 3 of 4+" in first.text_content()
    assert "4 to 5 of 5 " in " ".join(second.text_content().split()) + " "


def test_a_protein_with_itself_is_a_loop_and_no_second_dot(signed_in, imported):
    imported("STAT3 forms a homodimer. JAK2 phosphorylates STAT3. JAK2 forms a homodimer.")
    page = page_of(signed_in, "STAT3")
    assert sorted(partners(page)) == ["JAK2", "STAT3 with itself"]
    assert (len(page.find_class("node")), len(page.find_class("edge"))) == (1, 3)
    assert "STAT3 with itself" in signed_in.get("/").text
