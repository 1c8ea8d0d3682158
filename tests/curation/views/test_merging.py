"""The switch that merges orthologues, and shows a family beside its members."""

import pytest
from lxml import html

from curation.derived.relation_status import settle_in_batches
from curation.models.relations import Relation, Status
from curation.queries.kin import grouped
from tests.curation.views.test_proteins import page_of, partners

IN_ORDER = [
    ("YAP1", "TEAD"),
    ("GRB2", "SOS1"),
    ("Yap1", "TEAD"),
    ("MDM2", "TP53"),
    ("YAP1", "TEAD4"),
]
MERGED = [IN_ORDER[number] for number in (0, 2, 4, 1, 3)]


@pytest.fixture
def ranked(imported, relation):
    imported(
        "YAP1 binds TEAD. GRB2 binds SOS1. MDM2 binds TP53.",
        "In mice, mouse Yap1 binds TEAD.",
        "YAP1 binds TEAD4.",
    )
    for number, pair in enumerate(IN_ORDER):
        relation(*pair).evidence.update(score=0.9 - number / 10)
    settle_in_batches(Relation.objects.values_list("id", flat=True))


def rows(page):
    listed = html.fromstring(page.text).xpath("//*[@id='relations']/li[a/span]")
    return [(one.get("class"), " ".join(one.text_content().split())) for one in listed]


def test_the_queue_has_one_entry_for_them(signed_in, ranked):
    assert len(rows(signed_in.get("/"))) == 5
    assert rows(signed_in.get("/?merge=yes")) == [
        (None, "TEAD – YAP1 +mouse 1+1 papers"),
        ("beside", "TEAD4 – YAP1 1 paper"),
        (None, "SOS1 – GRB2 1 paper"),
        (None, "TP53 – MDM2 1 paper"),
    ]


def test_votes_go_through_an_entry_and_stay_on_the_real_relations(signed_in, ranked, relation):
    page = signed_in.get("/?merge=yes")
    for done, pair in enumerate(MERGED):
        assert page.context["relation"] == relation(*pair)
        assert page.context["relations"][0] == relation(*pair)
        assert Relation.objects.filter(status=Status.ACCEPTED).count() == done
        address = html.fromstring(page.text).xpath("//button[@data-key='a']/@hx-post")[0]
        page = signed_in.post(address, {"verdict": "accepted"}, follow=True)
    assert "relation" not in page.context


@pytest.mark.parametrize("size", [1, 2, 40])
def test_next_reaches_every_relation_once(signed_in, ranked, relation, monkeypatch, size):
    for module in ("review.queue", "views.review"):
        monkeypatch.setattr(f"curation.{module}.PAGE_SIZE", size)
    address, seen = "/?merge=yes", []
    for _ in MERGED:
        page = signed_in.get(address)
        seen.append(page.context["relation"])
        address = "".join(html.fromstring(page.text).xpath("//a[@data-key='n']/@href"))
    assert seen == [relation(*pair) for pair in MERGED]


def test_filters_hold_within_an_entry(signed_in, ranked):
    assert rows(signed_in.get("/?merge=yes&organism=mouse")) == [
        (None, "TEAD – Yap1 mouse 1 paper")
    ]


def test_a_network_draws_orthologues_as_one(signed_in, ranked):
    assert partners(page_of(signed_in, "TEAD")) == ["YAP1", "Yap1 mouse"]
    merged = page_of(signed_in, "TEAD", "?merge=yes")
    assert (partners(merged), len(merged.find_class("edge"))) == (["YAP1"], 1)
    assert len(merged.xpath("//tbody//a[starts-with(@href, '/relations/')]")) == 2
    of_mouse = page_of(signed_in, "Yap1", "?merge=yes")
    assert (partners(of_mouse), len(of_mouse.find_class("beside"))) == (["TEAD", "TEAD4"], 1)


def test_members_stand_together_only_under_their_family():
    keys = {0: "HGNC:16262", 1: "HGNC:11714", 4: "HGNC:11717", 5: "FPLX:TEAD"}
    members = [("TEAD1", 0, 1), ("TEAD4", 4, 0)]
    assert grouped(members, keys) == [[["TEAD1"]], [["TEAD4"]]]
    assert grouped([*members, ("TEAD", 5, 0)], keys) == [[["TEAD"], ["TEAD1"], ["TEAD4"]]]


def test_a_correction_that_empties_a_relation_goes_on_in_its_entry(signed_in, ranked, relation):
    first, mouse = relation("YAP1", "TEAD"), relation("Yap1", "TEAD")
    address = f"/evidence/{mouse.evidence.get().id}/correction/?merge=yes&anchor={first.id}"
    page = signed_in.post(address, {"protein": "none"}, follow=True)
    assert page.context["relation"] in (first, relation("YAP1", "TEAD4"))
