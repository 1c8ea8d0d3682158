import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.readers.record import Record

PIECES = st.sampled_from(
    [
        "MDM2",
        "p53",
        "β-catenin",
        "insulin receptor",
        "(IR)",
        "binds",
        "not",
        "interaction",
        "between",
        "and",
        "of",
        "to",
        "complex",
        "binding",
        "site",
        "receptor",
        "is",
        "a",
        "𝛼İ",
        *"()[]/-;:,.?\n",
    ]
)
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from(["", " ", " ", " "])), max_size=25).map(
    lambda pieces: "".join(word + gap for word, gap in pieces)
)


@settings(max_examples=120)
@given(TEXTS, TEXTS)
def test_every_offset_indexes_the_record(pipeline, title, abstract):
    (result,) = pipeline.extract([Record(title, abstract)], ("rules", "paths"))
    line, text = result.as_json(), f"{title} {abstract}"
    assert all(text[one["start"] : one["end"]] == one["text"] != "" for one in line["mentions"])
    for evidence in result.evidence:
        a, b = result.mentions[evidence.a], result.mentions[evidence.b]
        spans = [a.span, b.span, evidence.finding.trigger or a.span]
        assert all(evidence.sentence.contains(span) for span in spans)


def test_a_result_does_not_depend_on_its_batch(pipeline):
    records = [Record("", "GRB2 binds SOS1."), Record(), Record("A title", "JAK2 activates STAT3.")]
    together = [result.as_json() for result in pipeline.extract(records)]
    assert together == [pipeline.extract([record])[0].as_json() for record in records]


def test_look_alike_spaces_and_hyphens_change_nothing(extract):
    text = "The thrombopoietin receptor (MPL) is large. We mapped the PCNA-binding site on FEN1."
    odd = extract(text.replace(" ", "\u00a0").replace("-", "\u2011"))
    assert len(odd.evidence) == 2
    assert odd.as_json()["evidence"] == extract(text).as_json()["evidence"]


def test_a_title_is_a_sentence_of_its_own(pipeline):
    (result,) = pipeline.extract([Record("A study of GRB2", "binds SOS1.")])
    assert len(result.mentions) == 2
    assert result.evidence == []


@pytest.mark.parametrize(
    "clause", ["MDM2 binds TP53 and ", "It goes on and on and on and on and on and "]
)
def test_an_endless_sentence_is_skipped_and_reported(extract, clause):
    result = extract("GRB2 binds SOS1. " + clause * 40)
    assert (len(result.evidence), len(result.skipped)) == (1, 1)


def test_the_second_tier_adds_to_the_rules_and_shows_its_path(found):
    text = "GRB2 binds SOS1. MDM2 interacts through its small acidic central domain with TP53."
    assert list(found(text)) == ["GRB2:SOS1"]
    both = found(text, tiers=("rules", "paths"))
    assert {pair: finding.tier for pair, finding in both.items()} == {
        "GRB2:SOS1": "rules",
        "MDM2:TP53": "paths",
    }
    path = both["MDM2:TP53"].arcs
    assert (path[0].label, path[-1].label) == ("nsubj", "prep_with")
    negated = text.replace("interacts", "does not interact")
    assert list(found(negated, "asserted", ("rules", "paths"))) == ["GRB2:SOS1"]


def test_layers_import_one_way():
    program = (
        "import sys, curation.wsgi; assert 'torch' not in sys.modules",
        "import sys, extraction.pipeline; assert not {'django', 'celery'} & set(sys.modules)",
    )
    assert [subprocess.call([sys.executable, "-c", line]) for line in program] == [0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "HOTAIR recruited EZH2.",
        "The small RNA SprX regulates WalR.",
        "IL-6R was activated by circ_0023404.",
        "Formononetin (FMN) is a flavonoid. FMN activated PPARG.",
        "We studied the activation of SIRT6 by the activator MDL-801.",
        "Levels of PI3K, AKT, cleaved caspase-3, BAX, and Bcl-2 were measured.",
        "Inhibiting HIF1A markedly up-regulated SIRT3.",
        "SSRP1 bound the promoter regions of GLI1.",
    ],
)
def test_rnas_drugs_and_promoters_are_no_partners(found, text):
    assert found(text) == {}


def test_a_dense_list_is_paired_with_its_partner_but_not_within_itself(pipeline):
    names = [f"ZNF{number}" for number in range(550, 590)]
    one_list = f"TRIM28 binds {', '.join(names)} and MAX."
    two_lists = f"{', '.join(names[:20])} bind {', '.join(names[20:])}."
    (first, pairs), (second, none) = pipeline.candidates(
        [Record("", one_list), Record("", two_lists)]
    )
    assert ({pair.a for pair in pairs}, len(pairs), first.skipped) == ({0}, 41, [])
    assert (none, len(second.skipped)) == ([], 1)


def test_evidence_with_a_pronoun_quotes_both_sentences(extract):
    result = extract("Cells grow. LATS1 is a kinase. It binds MOB1A, and YAP1 binds TEAD4.")
    quoted = [one.sentence.of(result.record.text) for one in result.evidence]
    second = "It binds MOB1A, and YAP1 binds TEAD4."
    assert quoted == [f"LATS1 is a kinase. {second}", second]


def test_a_line_lists_its_asserted_relations_best_first(extract):
    text = "TNF induces IL6. GRB2 binds SOS1. SOS1 binds GRB2. MDM2 does not bind RAF1."
    line = extract(text).as_json()
    symbols = {one["key"]: one["symbol"] for one in line["mentions"]}
    pairs = [{symbols[one["a"]], symbols[one["b"]]} for one in line["relations"]]
    assert pairs == [{"GRB2", "SOS1"}, {"TNF", "IL6"}]
    assert line["relations"][0]["confidence"] > 0.5 > line["relations"][1]["confidence"]
