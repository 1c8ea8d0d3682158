import pytest

from extraction.text.spans import Span
from extraction.tiers import Pair, Passage
from extraction.tiers.fcg.examples import example_of, word_spans
from extraction.tiers.fcg.ngrams import LEXICAL_SETS, Grams
from extraction.tiers.fcg.similarity import Targets, own_similarities

TABLE_1 = (
    "The results show that MAD heterodimerizes with MAX and MYC in vivo, "
    "but it does not homodimerize to a measurable extent."
)


def names(pair, *sets):
    grams = Grams([pair])
    return set(grams.names(grams.groups(sets)).values())


def test_the_example_of_table_1(pair_of):
    pair = pair_of(TABLE_1, 0, 2)
    assert " ".join(example_of(pair).words) == (
        "the results show that prot1 heterodimerizes with prot0 and prot2 in vivo , "
        "but it does not homodimerize to a measurable extent ."
    )
    assert names(pair, "SP-Lex") >= {
        "-4_From_P1=the",
        "-9_From_P2=the",
        "-3_From_P1=results",
        "-8_From_P2=results",
        "-3_From_P1=the results",
        "-8_From_P2=the results",
        "1_From_P2=and prot2 in",
    }
    assert names(pair, "CP-Lex") >= {
        "P1_Left=that^P2_Left=and^5",
        "P1_Left=show that^P2_Left=prot0 and^5",
        "P1_Left=results show that^P2_Left=with prot0 and^5",
        "P1_Right=heterodimerizes^P2_Left=and^5",
    }
    grams = Grams([pair])
    own, resembled = own_similarities(grams), Targets(grams).resembled_by(grams)
    assert resembled.over(own.vocabulary).toarray().tolist() == [[1] * 5]


def test_where_each_set_ends(pair_of):
    pair = pair_of(TABLE_1, 0, 2)
    assert {name for name in names(pair, "GA-BOW") if name.startswith("Inner")} == {
        f"Inner_Area={word}" for word in ("heterodimerizes", "with", "prot0", "and")
    }
    assert "Left_Area=results show that" in names(pair, "GA-Lex")
    assert not any("prot1" in name for name in names(pair, "GA-Lex"))
    assert {"P2_Right=but", "P2_Right=it"} & names(pair, "SA-Lex") == {"P2_Right=but"}
    assert {"5_From_P2=it", "6_From_P2=does"} & names(pair, "SP-Lex") == {"5_From_P2=it"}
    assert len(names(pair, "CP-Lex")) == 4 * 3 * 3


@pytest.mark.parametrize(("distance", "band"), [(1, 1), (7, 6), (8, 8), (40, 31), (90, 41)])
def test_distances_come_in_bands(pair_of, distance, band):
    pair = pair_of(f"so MAD {'x ' * (distance - 1)}MAX y")
    assert f"P1_Left=so^P2_Right=y^{band}" in names(pair, "CP-Lex")


def test_features_do_not_depend_on_the_batch(pair_of):
    pairs = [pair_of("MAD binds MAX"), pair_of(TABLE_1), pair_of("MYC/MAX dimers")]
    grams = Grams(pairs)
    together = grams.names(grams.groups(LEXICAL_SETS))
    alone = [one.names(one.groups(LEXICAL_SETS)) for one in (Grams([pair]) for pair in pairs)]
    assert together.keys() == {key for own in alone for key in own}


def test_preprocessing(pair_of):
    pair = pair_of("Wild‐type (d) MAD binds β-MAX.")
    assert " ".join(example_of(pair).words) == "wild - type ( d ) prot1 binds beta - prot2 ."
    assert {at: span.of(pair.passage.text) for at, span in word_spans(pair).items() if at > 5} == {
        7: "binds",
        8: "β",
        9: "-",
        11: ".",
    }


def test_a_name_inside_another():
    text = "insulin receptor binds IRS1"
    passage = Passage(text, Span(0, len(text)), {0: Span(0, 7), 1: Span(0, 16), 2: Span(23, 27)})
    words = [" ".join(example_of(Pair(passage, *pair)).words) for pair in ((0, 1), (0, 2), (1, 2))]
    assert words == ["prot1 prot2 .", "prot1 receptor binds prot2", "prot1 binds prot2"]


def test_similarity_needs_the_same_distance(pair_of):
    targets = Targets(Grams([pair_of("We show that MAD binds to MAX in cells.")]))
    others = [
        "We show that MYC binds to MAX in cells.",
        "We show that MAD binds to MAX at once, though only weakly.",
        "We show that MAD binds well to MAX in cells.",
    ]
    same, near, farther = targets.resembled_by(Grams([*map(pair_of, others)])).table.sum(axis=1)
    assert (same, near, farther) == (5, 4, 0)
