import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.articles import method_cues
from extraction.methods import EFFECTS, host, method

LEGEND = {
    "Fig. 2": "YAP1 binds TEAD4. (A) Two-hybrid assay of YAP1 and TEAD4. (B) HEK293T cells "
    "expressing YAP1 and TEAD4 were immunoprecipitated with anti-FLAG antibody. "
    "(C) Pull-down of MDM2 with p53."
}


def first(result):
    return [(one.method, one.figure) for one in result.evidence[0].experiments]


@pytest.mark.parametrize(
    ("reference", "figure"),
    [
        ("Fig. 2B", "Fig. 2B"),
        ("Figure 2 B, lane 3", "Fig. 2B"),
        ("Figs. 2, A and B", "Fig. 2A and B"),
        ("Fig 12b–d", "Fig. 12b-d"),
        ("Fig. 3 and data not shown", "Fig. 3"),
        ("Fig. 3, CHX", "Fig. 3"),
        ("Supplementary Fig. 3a", "Fig. S3a"),
        ("S2A Fig", "Fig. S2A"),
        ("Figure 2—figure supplement 1A", "Fig. 2 supplement 1 A"),
        ("Table II", "Table II"),
        ("not shown", ""),
    ],
)
def test_the_figure_that_a_sentence_points_to(read, reference, figure):
    assert read(results=f"YAP1 bound TEAD4 ({reference}).").evidence[0].figure == figure


def test_each_pair_of_a_sentence_has_its_own_figure(read):
    result = read(results="YAP1 bound TEAD4 (Fig. 1A), and MDM2 bound p53 (Fig. 1B).")
    assert [one.figure for one in result.evidence] == ["Fig. 1A", "Fig. 1B"]


@pytest.mark.parametrize(
    ("text", "experiments"),
    [
        ("YAP1 bound TEAD4 in SPR experiments.", [("MI:0107", "")]),
        ("YAP1 bound TEAD4 (Fig. 2B).", [("MI:0007", "Fig. 2B")]),
        ("We did pull-down assays (Fig. 3A). YAP1 bound TEAD4.", [("MI:0096", "Fig. 3A")]),
        ("YAP1 bound TEAD4. This interaction was confirmed by ITC.", [("MI:0065", "")]),
        (
            "YAP1 bound TEAD4 in co-IP (Fig. 3A) and pull-down assays (Fig. 3B).",
            [("MI:0019", "Fig. 3A"), ("MI:0096", "Fig. 3B")],
        ),
        ("LATS1 phosphorylated YAP1 in vitro.", [("MI:0424", "")]),
        ("We did pull-down assays (Fig. 3A). YAP1 bound TEAD4 (Fig. 4).", []),
        ("We did pull-down assays.\nYAP1 bound TEAD4.", []),
        ("MDM2 was seen in pull-down assays. YAP1 bound TEAD4.", []),
        ("Co-IP was done with YAP1 and MDM2. YAP1 bound TEAD4.", []),
        ("YAP1 activated TEAD4 in a two-hybrid assay.", []),
        ("LATS1 bound YAP1 before the kinase assay.", []),
        ("YAP1 bound TEAD4 that had been purified by gel filtration.", []),
    ],
)
def test_methods_come_from_the_nearest_place_that_fits(read, text, experiments):
    assert first(read(results=text, legends=LEGEND)) == experiments


def test_a_legends_title_stands_for_the_panels_that_name_its_pair(read):
    assert first(read(legends=LEGEND)) == [("MI:0018", "Fig. 2A"), ("MI:0007", "Fig. 2B")]


def test_an_experiment_keeps_the_words_that_it_was_taken_from(read):
    result = read(results="YAP1 bound TEAD4 (Fig. 2B).", legends=LEGEND)
    [experiment] = result.evidence[0].experiments
    assert experiment.host == "HEK293T"
    assert [span.of(result.record.text) for span in experiment.sources] == [
        "HEK293T",
        "immunoprecipitated with anti-FLAG",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In yeast two-hybrid tests with TEAD4 as bait, YAP1 bound TEAD4.", "MI:0018 TEAD4 yeast"),
        ("YAP1 bound GST-TEAD4 in pull-down assays in vitro.", "MI:0096 TEAD4 in vitro"),
        ("Endogenous YAP1 bound TEAD4 in co-IP from HeLa cells.", "MI:0006 - HeLa"),
        ("YAP1 bound TEAD4 in co-IP from HeLa cells and U2OS cells.", "MI:0019 - "),
    ],
)
def test_bait_and_host_in_an_abstract(read, text, expected):
    result = read(text)
    one = result.evidence[-1].experiments[0]
    bait = "-" if one.bait is None else result.mentions[one.bait].protein.symbol
    assert f"{one.method} {bait} {one.host}" == expected


@pytest.mark.parametrize(
    ("text", "claim", "feature"),
    [
        ("YAP1 S94A failed to bind TEAD4.", "asserted", ("S94A", "YAP1", "abolishes")),
        ("TEAD4 did not bind mutant YAP1.", "asserted", ("mutant", "YAP1", "abolishes")),
        ("YAP1 S94A still bound TEAD4.", "asserted", ("S94A", "YAP1", "has no effect")),
        ("Binding of YAP1 S94A to TEAD4 was reduced.", "asserted", ("S94A", "YAP1", "weakens")),
        ("LATS1 phosphorylates YAP1 at Ser127.", "asserted", ("Ser127", "YAP1", "")),
        ("TEAD4 binds YAP1 (residues 50–100).", "asserted", ("residues 50-100", "YAP1", "")),
        ("YAP1 did not bind TEAD4.", "negated", None),
        ("YAP1 did not bind TEAD4 in LATS1 mutant cells.", "negated", None),
        ("YAP1 (1-50) did not bind TEAD4.", "negated", None),
        ("Neither wild-type nor mutant YAP1 bound TEAD4.", "negated", None),
        ("S100B binds p53.", "asserted", None),
    ],
)
def test_mutations_sites_and_regions(read, text, claim, feature):
    result = read(text)
    [evidence] = result.evidence
    found = [
        (one.feature, result.mentions[one.feature_of].protein.symbol, one.effect)
        for one in evidence.experiments
    ]
    assert (evidence.finding.claim, found) == (claim, [feature] if feature else [])


def test_a_mutation_may_be_known_without_its_protein(read):
    result = read("The S94A mutation abolished the interaction between YAP1 and TEAD4.")
    [one] = result.evidence[0].experiments
    assert (one.feature, one.feature_of, one.effect) == ("S94A", None, "abolishes")


def test_every_cue_names_a_method_of_the_ontology():
    assert [id for id in method_cues._CUES if not method(id)] == []


PIECES = st.sampled_from(
    """YAP1 binds TEAD4|YAP1 S94A does not bind TEAD4|It binds MDM2|co-IP|GST-YAP1|pull-down
    |(Fig. 2B)|(A)|(B)|(B-A)|in HeLa cells|[12]|²|İ|(Li et al., 2001)|.|.|(|)""".split("|")
)
TEXTS = st.lists(PIECES, max_size=10).map(" ".join)


@settings(max_examples=80)
@given(TEXTS, TEXTS, TEXTS)
def test_any_article_gives_experiments_that_can_be_shown(read, abstract, results, legend):
    result = read(abstract, {"Fig. 2": legend}, results=results, tiers=["default"])
    for evidence in result.evidence:
        assert 0 <= evidence.in_paper < 1
        for one in evidence.experiments:
            edges = [0, *(edge for span in one.sources for edge in span), len(result.record.text)]
            assert one.sources
            assert edges == sorted(edges)
            assert {one.bait, one.feature_of} <= {None, evidence.a, evidence.b}
            assert one.effect in ("", *EFFECTS)
            assert not one.host or host(one.host).name == one.host
