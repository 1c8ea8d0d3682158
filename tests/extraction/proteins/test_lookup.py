import pytest

from extraction.errors import UserError
from extraction.proteins.databases import DATABASES, own_identifier
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.lookup import in_organism, typed_protein, with_accession
from extraction.proteins.organisms import BY_TAXON, HUMAN, YEAST
from extraction.proteins.search import search_lexicon


@pytest.mark.parametrize(
    ("typed", "symbol"),
    [
        (" p04637-2 ", "TP53"),
        ("GeneID: 7157", "TP53"),
        ("entrez gene/locuslink:22059", "Trp53"),
        ("mgd/mgi:MGI:98834", "Trp53"),
        ("S000004219", "CDC42"),
        ("FBgn0034970", "yki"),
        ("At4g33950", "SRK2E"),
    ],
)
def test_an_accession_as_a_curator_types_it(typed, symbol):
    assert [one.symbol for one in with_accession(load_lexicon(), typed)] == [symbol]


def test_an_accession_that_the_lexicon_lacks():
    protein = typed_protein(load_lexicon(), "a0a999zzz9", "Zor1", YEAST)
    assert (protein.key, protein.symbol, protein.taxon) == ("UniProt:A0A999ZZZ9", "Zor1", 4932)
    for typed in ("", "p53", "HGNC:0", "7157\tx", "\0"):
        with pytest.raises(UserError, match="neither"):
            typed_protein(load_lexicon(), typed, "Zor1", HUMAN)


@pytest.mark.parametrize(
    ("name", "key", "taxon", "expected"),
    [
        ("p53", "HGNC:11998", 10090, "MGI:98834"),
        ("Trp53", "MGI:98834", 9606, "HGNC:11998"),
        ("Cdc42p", "name:cdc42", 4932, "SGD:S000004219"),
        ("Cdh1", "HGNC:1748", 4932, "SGD:S000002971"),  # by name: E-cadherin has no orthologue
        ("Ras", "FPLX:RAS", 10090, "FPLX:RAS"),
        ("SOS1", "HGNC:11187", 562, "name:sos1@562"),
    ],
)
def test_a_name_in_another_organism(name, key, taxon, expected):
    assert in_organism(load_lexicon(), name, key, BY_TAXON[taxon]).key == expected


def test_a_search_puts_the_papers_organism_first():
    assert search_lexicon(load_lexicon(), "cdc42", taxon=4932)[0].key == "SGD:S000004219"


def test_every_bundled_key_is_of_a_known_database():
    lexicon = load_lexicon()
    assert all(next(lexicon.proteins(f"{one}:"), None) for one in ("SGD", "PomBase", "GO"))
    assert {key.partition(":")[0] for key, *_ in lexicon.layers[0].starting("p")} <= {*DATABASES}
    assert own_identifier("SGD:S000004219")[1] == "S000004219"
    assert own_identifier("name:foo") is None
