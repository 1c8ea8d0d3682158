"""What only the whole paper, or its record, can settle."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.readers.record import Record
from extraction.text.spans import Span
from extraction.text.spelling import Unligated


@pytest.fixture
def read(pipeline):
    def by_text(text, **fields):
        (result,) = pipeline.extract([Record(abstract=text, **fields)], ["rules"])
        return {one.span.of(result.record.text): one.protein for one in result.mentions}

    return by_text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("PDGF receptor beta binds Grb2, and the PDGF receptor is then lost.", "PDGF receptor"),
        ("Ran binds RCC1, but RanGDP and RanQ69L do not.", "Ran"),
        ("In budding yeast, Pam18 binds Tim44. But Pam18Delta1-60 does not bind Tim44.", "Pam18"),
        ("Zor1, also known as MDM2, binds p53.", ("Zor1", "MDM2")),
        ("p21(WAF1/CIP1) binds PCNA, so p21 stops replication.", ("p21", "WAF1", "CIP1")),
    ],
)
def test_one_protein_has_one_key(read, text, names):
    same = [protein for name, protein in read(text).items() if name.startswith(names)]
    assert len(same) > 1
    assert len(set(same)) == 1
    assert same[0].is_identified


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("Myc-tagged GRB2 was made. Myc-GRB2 bound SOS1-GFP.", {"GRB2", "SOS1"}),
        ("Myc binds Max.", {"MYC", "MAX"}),
        ("WT and FL GRB2 bound the hormone binding domain (HBD). HBD was lost.", {"GRB2"}),
        ("This protein tyrosine kinase binds GRB2 (Smith et al., 2001; Ras, 1999).", {"GRB2"}),
        ("YTHDF2 binds m6A and Ca(2+) in THP-1 cells.", {"YTHDF2"}),
        ("Caveolin-1 binds Derlin-1.", {"CAV1", "DERL1"}),
        ("In cells with adenovirus, p73 binds E1A.", {"TP73", "E1A"}),
        ("In fission yeast, Sty1 binds RNA polymerase II (Pol II).", {"sty1", "RNApo II"}),
        ("hMSH5 binds tBid.", {"MSH5", "BID"}),
        ("MAP1A binds the guanylate kinase (GK) domain. GK is small.", {"MAP1A"}),
        ("CBX5 binds H3K9me3.", {"CBX5", "Histone H3"}),
        ("The APC/C ubiquitinates securin.", {"APC C", "PTTG1"}),
        ("SARS-CoV-2 spike protein binds ACE2.", {"S", "ACE2"}),
        ("IFN-ɣ binds PKC-∂ and NF-ĸB.", {"IFNG", "PRKCD", "NFkappaB"}),
    ],
)
def test_the_partners(read, text, symbols):
    assert {protein.symbol for protein in read(text).values()} == symbols


@pytest.mark.parametrize(
    ("fields", "taxon"),
    [
        ({}, 9606),
        ({"mesh": ("Animals", "Mice, Knockout")}, 10090),
        ({"mesh": ("Saccharomyces cerevisiae Proteins",), "journal": "Yeast"}, 4932),
        ({"body": "Mice were bred. We took the testes of mice. Murine cells grew. " * 4}, 10090),
        ({"body": "We used rabbit anti-MSH2 and mouse monoclonal antibodies. " * 4}, 9606),
    ],
)
def test_the_record_and_the_body_hint_at_the_organism(read, fields, taxon):
    assert read("Msh2 binds Msh6 and PCNA.", **fields)["Msh6"].taxon == taxon


def test_a_relative_of_a_model_organism_gets_none_of_its_identifiers(read):
    assert {one.organism for one in read("In Candida, Ste20 binds Bem1.").values()} == {"Candida"}


def test_a_curators_marks_replace_what_the_tagger_found(read):
    found = read("The big wheel binds GST and MDM2 variant, not big wheels.", marked_names=MARKED)
    assert list(found) == list(MARKED)


MARKED = ("big wheel", "GST", "MDM2 variant")


def test_ligatures_and_soft_hyphens_change_nothing(read):
    found = read("Co\ufb01lin-1 binds plakoglo\u00adbin.")
    assert {name: one.symbol for name, one in found.items()} == {
        "Co\ufb01lin-1": "CFL1",
        "plakoglo\u00adbin": "JUP",
    }


@given(st.text("ab \u00ad\ufb01", min_size=1), st.data())
def test_offsets_lead_back_to_the_same_letters(text, data):
    plain = Unligated(text)
    if plain.text:
        start = data.draw(st.integers(0, len(plain.text) - 1))
        span = Span(start, data.draw(st.integers(start + 1, len(plain.text))))
        assert span.of(plain.text) in Unligated(plain.old_span(span).of(text)).text
