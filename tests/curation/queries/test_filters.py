import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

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


@pytest.mark.parametrize("query", ["papers=two", "rule=R9", "pmid=<b>", "import=" + "9" * 30])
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
