from curation.models.papers import Paper
from tests.curation.queries.test_filters import pairs

FRAGMENT = {"HX-Request": "true"}


def found(*searches):
    return {one: pairs(f"q={one.replace('+', '%2B')}") for one in searches}


def test_by_what_the_cards_show(imported):
    imported("MDM2 binds TP53. GRB2 binds SOS1.", "In mice, Mdm2 binds p53.")
    shown = [
        "P04637",
        "p04637-2",
        "UniProt P04637",
        "HGNC:11998",
        "hgnc 11998",
        "Gene 7157",
        "7157",
    ]
    shown.append("https://www.uniprot.org/uniprotkb/P04637/entry")
    assert found(*shown) == {one: {"MDM2-TP53"} for one in shown}
    assert pairs("q=P04637&merge=yes") == pairs("q=p53") == {"MDM2-TP53", "Mdm2-Trp53"}
    assert pairs("q=PMID 7157") == pairs("q=Q9ZZZ9") == set()


def test_two_names_find_their_pair(imported):
    imported(
        "MDM2 binds TP53. ATM binds TP53. Cyclin D1 binds CDK4. IL-2 binds IL2RA. A2M binds IL6."
    )
    spellings = ["MDM2 p53", "TP53–MDM2", "p53-MDM2", "mdm2, tp53", "p53 and MDM2", "P04637 Q00987"]
    spellings += ["MDM2/TP53", "MDM2+p53", "7157 4193", "Gene 7157 MDM2", "p53 MDM"]
    assert found(*spellings) == {one: {"MDM2-TP53"} for one in spellings}
    assert found("cyclin D1 CDK4", "cyclin D1", "IL-2", "IL-2 CD25", "ATM MDM2") == {
        "cyclin D1 CDK4": {"CCND1-CDK4"},
        "cyclin D1": {"CCND1-CDK4"},
        "IL-2": {"IL2-IL2RA"},
        "IL-2 CD25": {"IL2-IL2RA"},
        "ATM MDM2": set(),
    }


def test_a_doi_and_a_number_that_is_both_a_pmid_and_a_gene_id(imported, signed_in):
    imported(
        {"pmid": "7157", "doi": "10.1000/Ab-1", "abstract": "GRB2 binds SOS1."}, "MDM2 binds TP53."
    )
    asked = ["10.1000/ab-1", "doi:10.1000/AB-1.", "https://doi.org/10.1000%252Fab-1", "7157"]
    assert found(*asked) == {one: {"GRB2-SOS1"} for one in asked}
    assert pairs("q=10.1000/other") == set()
    assert "is also the Gene ID of" in signed_in.get("/?q=7157").text


def test_a_paper_without_pairs_opens_on_its_own_page(imported, signed_in):
    imported(
        {"pmid": "11", "doi": "10.1000/none", "abstract": "Nothing binds here."},
        {"pmid": "22", "abstract": "GRB2 does not bind SOS1."},
    )
    without, negated = (f"/papers/{one.id}/" for one in Paper.objects.order_by("pmid"))
    for query in ("q=11", "pmid=11", "q=10.1000/none"):
        assert signed_in.get(f"/?{query}").url == without
    assert signed_in.get("/?q=11", headers=FRAGMENT)["HX-Redirect"] == without
    page = signed_in.get("/?q=22").text
    assert ("See “No support”" in page, negated in page) == (True, True)
    assert "No match" in signed_in.get("/?q=33333333").text
