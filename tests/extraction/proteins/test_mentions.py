import pytest

from extraction.proteins.abbreviations import find_abbreviations
from extraction.proteins.identity import name_key
from extraction.text.spans import Span


@pytest.fixture
def proteins(extract):
    def by_name(text):
        result = extract(text)
        return {mention.name: mention.protein for mention in result.mentions}

    return by_name


@pytest.mark.parametrize("name", ["IL-6", "IL6", "interleukin 6", "Interleukin-6", "hIL-6"])
def test_spellings_of_one_protein(proteins, name):
    protein = proteins(f"We show that {name} binds gp130.")[name]
    assert (protein.symbol, protein.ncbi_gene, protein.uniprot) == ("IL6", "3569", "P05231")


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("β-catenin", "HGNC:2514"),
        ("α-synuclein", "HGNC:11138"),
        ("NF-κB", "FPLX:NFkappaB"),
        ("Ras", "FPLX:RAS"),
    ],
)
def test_greek_letters_and_families(proteins, name, key):
    assert proteins(f"MDM2 binds {name} in the nucleus.")[name].key == key


def test_a_list_of_numbers_is_not_another_gene():
    assert name_key("CDK1/2") != name_key("CDK12")
    assert name_key("IGF-I") == name_key("IGF1")


def test_a_name_and_its_abbreviation_are_one_protein(proteins, found):
    text = "Proliferating cell nuclear antigen (PCNA) binds FEN1."
    assert [protein.symbol for protein in proteins(text).values()] == ["PCNA", "PCNA", "FEN1"]
    assert list(found(text)) == ["PCNA:FEN1"]


@pytest.mark.parametrize(
    "text",
    [
        "The patient WAS treated and MET the criteria.",
        "Coronary artery disease (CAD) is common. CAD was not related to age.",
        "Protein kinases and transcription factors were purified on GST beads.",
        "FAP patients had a CAT scan.",
        "Residue Thr654 and the D523N substitution were studied.",
    ],
)
def test_what_is_not_a_partner(proteins, text):
    assert proteins(text) == {}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("In Saccharomyces cerevisiae, MLH1 binds PMS1.", "MLH1"),
        ("The viral protein Tat binds CDK9 in human cells.", "Tat"),
        ("We crosslinked ClpA to ClpP.", "ClpA"),
        ("C3G activates Rap in fibroblasts.", "Rap"),
    ],
)
def test_a_doubtful_name_gets_no_human_identifier(proteins, text, name):
    assert not proteins(text)[name].key.startswith("HGNC:")


@pytest.mark.parametrize("screen", ["a yeast two-hybrid screen", "a two-hybrid screen in yeast"])
def test_a_two_hybrid_screen_is_not_about_yeast(proteins, screen):
    assert proteins(f"In {screen}, MLH1 bound PMS2.")["MLH1"].key == "HGNC:7127"


def test_an_ambiguous_alias_follows_the_rest_of_the_abstract(proteins):
    assert proteins("IL6 binds gp130. The IL6ST protein signals.")["gp130"].symbol == "IL6ST"


@pytest.mark.parametrize(
    ("text", "name", "symbol"),
    [
        ("PDK1 phosphorylates Akt.", "PDK1", "PDPK1"),
        ("Activated protein C (APC) binds EPCR.", "APC", "PROC"),
        ("Amphiregulin (AR) binds EGFR.", "AR", "AREG"),
        ("PERK phosphorylates eIF2alpha.", "eIF2alpha", "EIF2S1"),
        ("Pyruvate dehydrogenase kinase 1 (PDK1) phosphorylates PDHA1.", "PDK1", "PDK1"),
    ],
)
def test_the_topic_chooses_between_genes_of_one_name(proteins, text, name, symbol):
    assert proteins(text)[name].symbol == symbol


def test_the_ligand_within_a_receptors_name_is_identified(proteins):
    assert proteins("The insulin receptor (IR) is a kinase.")["insulin"].symbol == "INS"


def test_an_unknown_alias_means_the_name_before_it(proteins):
    assert proteins("We show that MDM2 (Hdm2a) binds TP53.")["Hdm2a"].symbol == "MDM2"


def test_abbreviations_need_matching_letters():
    text = "Both heat shock factor 1 (HSF1) and the receptor (MPL) rose."
    definitions = find_abbreviations(text, Span(0, len(text)))
    assert [(long.of(text), short.of(text)) for long, short in definitions] == [
        ("heat shock factor 1", "HSF1")
    ]
