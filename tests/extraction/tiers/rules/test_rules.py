"""The sentences here and in sentences.tsv were written for this project and are model-labelled."""

import csv
from pathlib import Path

import pytest

from extraction.tiers.rules.relation_words import noun_named, verb_named

TABLE_1 = {
    "activation": "activate increase induce initiate stimulate promote catalyze up-regulate "
    "coactivate potentiate precipitate reactivate",
    "deactivation": "block decrease down-regulate inactivate inhibit reduce repress suppress "
    "interfere antagonize degrade obstruct",
    "creating bond": "associate link dimerize heterodimerize crystalize methylate phosphorylate "
    "assemble polymerize bound bond oligomerize glycosylate bind complex form conjugate acetylate "
    "couple",
    "breaking bond": "cleave demethylate dephosphorylate sever unbind depolymerize dissociate "
    "deacetylate deglycosilate disassemble",
    "signaling": "mediate modulate participate regulate control interact react contact response "
    "encode recognize stabilize destabilize target",
}


def rows_of(path):
    return [row[:2] for row in csv.reader(path.read_text("utf-8").splitlines()[1:], delimiter="\t")]


def unordered(pairs):
    return {frozenset(pair.split(":")) for pair in pairs}


def test_table_1_is_whole():
    classes = {word: name for name, words in TABLE_1.items() for word in words.split()}
    assert len(classes) == 67
    assert {word: (verb_named(word) or noun_named(word)).word_class for word in classes} == classes


@pytest.mark.parametrize(
    ("sentence", "rule", "trigger", "labels"),
    [
        ("GRB2 interacts with SOS1.", "R1", "interacts", "nsubj prep_with"),
        ("We saw binding of MDM2 to TP53.", "R2", "binding", "prep_of prep_to"),
        ("An interaction between MYC and MAX occurs.", "R3", "interaction", "prep_between " * 2),
        ("BRCA1 and BARD1 heterodimerize.", "R4", "heterodimerize", "nsubj nsubj"),
        ("The CDK4-CCND1 complex is active.", "R5", "complex", "nn nn"),
        ("CXCR4 is a receptor for CXCL12.", "R6", "receptor", "prep_for nsubj"),
        ("The thrombopoietin receptor (MPL) is large.", "R7", "receptor", "nn appos"),
        ("We mapped the PCNA binding site on FEN1.", "R8", "site", "nn prep_on"),
    ],
)
def test_each_rule_records_its_trigger_and_arcs(found, sentence, rule, trigger, labels):
    (finding,) = found(sentence).values()
    assert (finding.rule, finding.trigger.of(f" {sentence}")) == (rule, trigger)
    assert [arc.label for arc in finding.arcs] == labels.split()


@pytest.mark.parametrize(("sentence", "pairs"), rows_of(Path(__file__).with_name("sentences.tsv")))
def test_asserted_pairs(found, sentence, pairs):
    assert unordered(found(sentence, "asserted")) == unordered(pairs.split())


def test_a_change_in_amount_scores_below_a_contact(extract):
    binds, induces = extract("GRB2 binds SOS1. TNF induces IL6.").evidence
    assert binds.score > 0.9 > 0.6 > induces.score


def test_the_shared_sentences(found, shared):
    rows = rows_of(shared / "data/sentences.tsv")
    said = {sentence: unordered(found(sentence, "asserted")) for sentence, _ in rows}
    assert said == {sentence: unordered(pairs.split()) for sentence, pairs in rows}


@pytest.mark.parametrize(
    "sentence",
    [
        "Neither AKT1 nor AKT2 binds TSC2.",
        "AKT1 binds neither TSC1 nor TSC2.",
        "SMAD2 was unable to bind SMAD4.",
        "SMAD2 cannot bind SMAD4.",
        "SMAD2 doesn't bind SMAD4.",
        "SMAD2 no longer binds SMAD4.",
        "SMAD2 never interacted with SMAD4.",
        "SMAD2 lacks the ability to bind SMAD4.",
        "We found no evidence that SMAD2 binds SMAD4.",
        "There was no interaction between SMAD2 and SMAD4.",
        "We could not detect any interaction between SMAD2 and SMAD4.",
        "We failed to detect binding of SMAD2 to SMAD4.",
        "SMAD2 and SMAD4 do not interact.",
        "SMAD2 and SMAD4 did not form a complex.",
        "No SMAD2/SMAD4 complex was detected.",
        "SMAD2 does not bind or phosphorylate SMAD4.",
        "FAS is not a receptor for TNF.",
    ],
)
def test_negated_evidence_is_kept_and_labelled(found, sentence):
    assert {finding.claim for finding in found(sentence).values()} == {"negated"}


@pytest.mark.parametrize(
    "sentence",
    [
        "To test if MDM2 binds TP53, we used a pull-down assay.",
        "It is unclear whether MDM2 binds TP53.",
        "It is possible that MDM2 binds TP53.",
        "We hypothesized that MDM2 binds TP53.",
        "MDM2 is thought to bind TP53.",
        "MDM2 might be phosphorylated by ATM.",
        "MDM2 is a putative substrate of ATM.",
        "Does MDM2 bind TP53?",
        "A possible interaction between MDM2 and TP53 was examined.",
    ],
)
def test_hedged_evidence_is_kept_and_labelled(found, sentence):
    assert {finding.claim for finding in found(sentence).values()} == {"hedged"}


@pytest.mark.parametrize(
    ("sentence", "type_", "agent"),
    [
        ("JAK2 phosphorylates STAT3.", "phosphorylation", "JAK2"),
        ("STAT3 is phosphorylated by JAK2.", "phosphorylation", "JAK2"),
        ("Cleavage of PARP1 by CASP3 was seen.", "cleavage", "CASP3"),
        ("CDK2 is inhibited by CDKN1A.", "inhibition", "CDKN1A"),
        ("PARP1 is a substrate of CASP3.", "modification", "CASP3"),
        ("GRB2 binds SOS1.", "binding", None),
    ],
)
def test_type_and_direction(extract, sentence, type_, agent):
    result = extract(sentence)
    (finding,) = (evidence.finding for evidence in result.evidence)
    acting = None if finding.agent is None else result.mentions[finding.agent].protein.symbol
    assert (finding.type, acting) == (type_, agent)


@pytest.mark.parametrize(
    ("between", "is_found"),
    [
        ("binds very tightly to", True),
        ("binds very tightly and rapidly to", False),  # four words bear a dependency
        ("has also been shown to bind to", True),
        ("has also been shown to bind to the", False),  # eight words
    ],
)
def test_the_limits_on_distance(found, between, is_found):
    assert bool(found(f"MDM2 {between} TP53 protein.")) == is_found
