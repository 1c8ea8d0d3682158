import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.proteins.compounds import take_apart
from extraction.proteins.constructs import Tags
from extraction.proteins.lexicon import load_lexicon
from extraction.text.spans import Span


@pytest.fixture
def pairs(extract):
    def by_symbol(text):
        result = extract(text)
        symbols = [mention.protein.symbol for mention in result.mentions]
        return " ".join(sorted(f"{symbols[one.a]}:{symbols[one.b]}" for one in result.evidence))

    return by_symbol


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The p53/MDM2 complex is stable.", "TP53:MDM2"),
        ("TGFBR1 phosphorylates Smad2/3.", "TGFBR1:SMAD2 TGFBR1:SMAD3"),
        ("The Smad2/3 complex enters the nucleus.", ""),
        ("MEK1 phosphorylates ERK1 and -2 in cells.", "MAP2K1:MAPK1 MAP2K1:MAPK3"),
        ("XIAP binds caspase-3, -7 and -9.", "XIAP:CASP3 XIAP:CASP7 XIAP:CASP9"),
        ("XIAP binds caspases 3 and 7.", "XIAP:CASP3 XIAP:CASP7"),
        ("IL-1α and -β bind IL1R1.", "IL1A:IL1R1 IL1B:IL1R1"),
        ("GST-Grb2 bound SOS1.", "GRB2:SOS1"),
        ("Anti-CD3 binds CD28.", ""),
        ("hMSH2 interacts with hMSH6.", "MSH2:MSH6"),
        ("BRAF(V600E) phosphorylates MEK1.", "BRAF:MAP2K1"),
        ("BRAFV600E phosphorylates MEK1.", "BRAF:MAP2K1"),
        ("BRAF V600E binds CRAF.", "BRAF:RAF1"),
        ("TNFalpha binds TNF-R2.", "TNF:TNFRSF1B"),
        ("RIN1 binds integrins.", ""),
    ],
)
def test_pairs_of_compound_names(pairs, text, expected):
    assert pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We measured IL-6, 8 hours later.", ["IL-6"]),
        ("Cortactin binds the Arp2/3 complex.", ["Cortactin", "Arp2/3"]),
        ("GST-p85 binds IRS-1.", ["p85", "IRS-1"]),
    ],
)
def test_names(extract, text, names):
    assert [mention.name for mention in extract(text).mentions] == names


PIECES = "Smad ERK IL- p53 MDM2 1 2 3 / - , ( ) β A GST- anti- V600E".split()


@given(st.lists(st.sampled_from([*PIECES, " ", " and "]), min_size=1, max_size=9), st.data())
def test_parts_are_in_order_and_end_as_the_text_does(pieces, data):
    text = "".join(pieces)
    span = Span(0, data.draw(st.integers(1, len(text))))
    end = 0
    for part, name in take_apart(text, span, Tags(text), load_lexicon()):
        assert end <= part.start < part.end <= len(text)
        assert name.endswith(part.of(text).lstrip("-")[-1:])
        end = part.end
    assert end
