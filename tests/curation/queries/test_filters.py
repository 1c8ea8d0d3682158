from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from lxml import html

from curation.models.papers import Paper
from curation.models.relations import Relation
from curation.queries.filters import Filters


def filters(query):
    return Filters.from_query(QueryDict(query))


def pairs(query):
    found = filters(query).narrow(Relation.objects.all())
    return {"-".join(sorted([one.a.symbol, one.b.symbol])) for one in found}


def test_each_filter_narrows_and_sentence_filters_meet_in_one_sentence(imported):
    first = {"pmid": "1", "abstract": "GRB2 binds SOS1. ATM phosphorylates TP53."}
    imported(first, {"pmid": "2", "abstract": "The interaction between ATM and TP53 is strong."})
    again = imported(first)
    both = {"GRB2-SOS1", "ATM-TP53"}
    expected = {
        "": both,
        "q=p53": {"ATM-TP53"},
        "q=gr": {"GRB2-SOS1"},
        "q=PMID:+2": {"ATM-TP53"},
        "pmid=https://pubmed.ncbi.nlm.nih.gov/2/": {"ATM-TP53"},
        "pmid=2&q=GRB2": set(),
        f"import={again.id}": both,
        f"import={again.id}&rule=R3": set(),
        "tier=rules": both,
        "tier=paths": set(),
        "rule=r3": {"ATM-TP53"},
        "type=phosphorylation": {"ATM-TP53"},
        "type=phosphorylation&rule=R3": set(),
        "papers=2": {"ATM-TP53"},
    }
    assert {query: pairs(query) for query in expected} == expected


@pytest.mark.parametrize(
    "query",
    [
        "papers=two",
        "rule=R9",
        "pmid=<b>",
        "import=" + "9" * 30,
        "year=20",
        "year=-",
        "organism=unicorn",
        "method=MI:9999",
        "list=x",
    ],
)
def test_a_senseless_value_matches_nothing_and_is_named(imported, query):
    imported("GRB2 binds SOS1.")
    form = render_to_string("filters/form.html", {"filters": filters(query), "status": "open"})
    assert pairs(query) == set()
    assert "must be" in form
    assert "“<b>" not in form


def test_filters_survive_the_url():
    chosen = filters("status=open&q=NF-%CE%BAB+%26+co&papers=2&tier=&from=1.2")
    assert filters(chosen.query) == chosen
    assert chosen.values == {"q": "NF-κB & co", "papers": "2"}
    assert not filters("status=open&q=+")


def test_the_likely_tab_is_counted_unless_the_filters_are_at_odds_with_it(signed_in, imported):
    def counts(query):
        tabs = signed_in.get(f"/?{query}").context["tabs"]
        return [count for _, tab, count in tabs if tab.status in ("open", "likely")]

    imported("GRB2 binds SOS1.")
    assert [counts("type=binding"), counts("tier=balanced")] == [[1, 0], [0, 0]]
    assert counts("rule=R1") == counts("papers=1") == counts("tier=rules") == [1, None]


def test_filters_on_papers_keep_those_without_pairs(imported):
    imported({"pmid": "1", "abstract": "GRB2 binds SOS1."})
    job = imported({"pmid": "2", "abstract": "Nothing binds here."})
    for query in ("q=2", "pmid=2", f"import={job.id}"):
        chosen = filters(f"{query}&type=binding")
        assert Paper.objects.get(chosen.of_papers).pmid == 2
        assert chosen.of_pairs_only == filters("type=binding")


@pytest.mark.parametrize("few", [500, 0], ids=["few proteins", "many proteins"])
def test_by_organism_year_method_section_and_kind(imported, relation, monkeypatch, few):
    monkeypatch.setattr("curation.queries.sides.FEW", few)
    imported(
        {"year": 2010, "abstract": "GRB2 binds SOS1. JAK2 activates STAT3."},
        {"year": 2020, "abstract": "In mice, Mdm2 binds p53."},
        "ATM phosphorylates CHEK2.",
    )
    relation("GRB2", "SOS1").evidence.update(methods=["MI:0096", "MI:0007"], section="results")
    old, mouse = {"GRB2-SOS1", "JAK2-STAT3"}, {"Mdm2-Trp53"}
    expected = {
        "organism=mouse": mouse,
        "organism=Mus+musculus": mouse,
        "organism=9606": {*old, "ATM-CHEK2"},
        "organism=yeast": set(),
        "year=2010": old,
        "year=2011-": mouse,
        "year=-2019": old,
        "year=2020+–+2010": old | mouse,
        "method=co-IP": {"GRB2-SOS1"},
        "method=mi:0096": {"GRB2-SOS1"},
        "method=Y2H": set(),
        "section=results": {"GRB2-SOS1"},
        "section=abstract&year=2010": {"JAK2-STAT3"},
        "kind=indirect": {"JAK2-STAT3"},
        "kind=physical&organism=human": {"GRB2-SOS1", "ATM-CHEK2"},
    }
    assert {query: pairs(query) for query in expected} == expected
    assert Paper.objects.filter(filters("year=2010").of_papers).count() == 1


def test_the_form_keeps_values_that_its_menus_lack(db):
    chosen = filters("organism=rat&method=MI:0729&import=77&year=2015-&merge=yes")
    form = html.fromstring(render_to_string("filters/form.html", {"filters": chosen}))
    assert filters(urlencode(form.xpath("//form")[0].form_values())) == chosen
    assert "rat, 2015-, LUMIER, Import 77" in form.text_content()


def test_counts_that_were_given_up_say_so(signed_in, imported, monkeypatch):
    def counts():
        page = html.fromstring(signed_in.get("/?kind=physical&organism=human").text)
        return page.xpath("//nav[@class='tabs']//span/text()")

    imported("GRB2 binds SOS1. MDM2 binds TP53. BCL2 binds BAX. JAK2 activates STAT3.")
    assert counts() == ["3", "0", "0", "0", "0"]
    monkeypatch.setattr("curation.review.queue.MOST_GATHERED", 2)
    assert counts() == ["2+"]
