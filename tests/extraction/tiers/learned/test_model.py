"""The sentences here were written for this project and are model-labelled."""

import pytest

from extraction.errors import UserError
from extraction.readers.record import Record
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.tiers.learned.files import model_from, networks_as_bytes
from extraction.tiers.registry import shipped_learned_model

NO_RULE = "GRB2 was found to be tightly and stably associated in vivo and in vitro with SOS1."


@pytest.fixture
def asserted(found):
    return lambda text: found(text, "asserted", QUEUE_TIERS)


def test_the_model_file_round_trips_and_refuses_other_bytes():
    model = shipped_learned_model()
    content = networks_as_bytes(model)
    again = model_from(content, model.calibration)
    assert again.deep.hidden.weight.allclose(model.deep.hidden.weight)
    assert again.vocabulary.words == model.vocabulary.words
    with pytest.raises(UserError, match="damaged"):
        model_from(content[:1000], model.calibration)


def test_it_finds_what_no_rule_matches_and_keeps_the_rules_findings(found):
    text = f"{NO_RULE} MDM2 does not bind RAF1. Levels of AKT1 and PTEN were measured."
    assert found(text).keys() == {"MDM2:RAF1"}
    wide = found(text, tiers=QUEUE_TIERS)
    assert wide.keys() == {"GRB2:SOS1", "MDM2:RAF1"}
    assert (wide["MDM2:RAF1"].rule, wide["MDM2:RAF1"].claim) == ("R1", "negated")


@pytest.mark.parametrize(
    ("sentence", "pairs"),
    [
        ("MOB1A interacts with the putative tumor suppressor LATS2.", "MOB1A:LATS2"),
        ("We purified the ULK1-ATG13-FIP200 complex.", "ULK1:ATG13 ATG13:FIP200 ULK1:FIP200"),
        ("The complex contains BECN1, VPS34 and ATG14.", "BECN1:VPS34 VPS34:ATG14 BECN1:ATG14"),
        (
            "In a screen for proteins that interact with YAP1, we identified AMOT and PTPN14.",
            "YAP1:AMOT YAP1:PTPN14",
        ),
        ("The YAP1 mutant showed increased binding to TEAD4.", "YAP1:TEAD4"),
        (NO_RULE.replace("was found", "was not found"), ""),
        ("RAF1 co-puriﬁes with YWHAZ.", "RAF1:YWHAZ"),
        ("IGF2BP1 binds MYC mRNA.", ""),
        ("The SRC homology domain in GRB2 interacts directly with SOS1.", "GRB2:SOS1"),
        ("FOXO3 binds to BCL2L11 at intron 1.", ""),
        ("We found a PAX3-SOX10 interaction that is epistatic.", ""),
        ("Serum IL6 was associated with CRP after adjustment for age.", ""),
        ("Dominant-negative RAC1 inhibited PAK1 in fibroblasts.", ""),
    ],
)
def test_kinds_of_statement(asserted, sentence, pairs):
    assert set(asserted(sentence)) == set(pairs.split())


@pytest.mark.parametrize(
    ("sentence", "type_", "trigger", "agent"),
    [
        (NO_RULE, "binding", "associated", None),
        (
            "STAT3 is phosphorylated on a single conserved tyrosine residue by JAK2.",
            *("phosphorylation", "phosphorylated", "JAK2"),
        ),
        (
            "The ligase MDM2 directly catalyses the rapid and extensive ubiquitination of TP53.",
            *("ubiquitination", "ubiquitination", "MDM2"),
        ),
    ],
)
def test_a_finding_has_a_type_trigger_direction_and_path(extract, sentence, type_, trigger, agent):
    result = extract(sentence, QUEUE_TIERS)
    (finding,) = (one.finding for one in result.evidence)
    acting = None if finding.agent is None else result.mentions[finding.agent].protein.symbol
    assert (finding.type, finding.trigger.of(result.record.text), acting) == (type_, trigger, agent)
    assert finding.arcs
    assert finding.rule is None


@pytest.mark.parametrize(
    "partner",
    ["EGF receptor", "epidermal growth factor receptor", "epidermal growth factor (EGF) receptor"],
)
def test_a_long_form_and_the_names_inside_it_add_no_evidence(extract, partner):
    result = extract(f"SRC forms a stable complex with the {partner} (EGFR).", QUEUE_TIERS)
    (evidence,) = result.evidence
    assert result.mentions[evidence.b].name == "EGFR"


def test_a_plain_match_stays_to_review_and_an_effect_ranks_below_it(extract):
    binds, induces = extract("GRB2 binds SOS1. TNF induces IL6.", QUEUE_TIERS).evidence
    assert (binds.finding.is_likely, induces.finding.is_likely) == (False, False)
    assert (induces.finding.type, binds.finding.rule) == ("increase", "R1")
    assert binds.score > 0.8 > 0.3 > induces.score


def test_a_doubtful_match_moves_to_likely_with_its_rule(asserted):
    (finding,) = asserted("In obesity, LEP is linked to TNF.").values()
    assert (finding.rule, finding.is_likely) == ("R1", True)


def test_without_strict_all_that_the_model_adds_is_likely(found):
    (finding,) = found(NO_RULE, tiers=["balanced"]).values()
    assert (finding.tier, finding.is_likely) == ("balanced", True)


def test_an_abstracts_scores_do_not_depend_on_its_neighbours(pipeline):
    record, other = Record(abstract=NO_RULE), Record(abstract=f"In cells, {NO_RULE} MYC binds MAX.")
    alone = pipeline.extract([record], QUEUE_TIERS)[0]
    batch = pipeline.extract([other, record, record], QUEUE_TIERS)
    assert batch[1].evidence[0].score == pytest.approx(alone.evidence[0].score, abs=0.001)


def test_a_hundred_repeats_score_as_ten_do(extract):
    few, many = (extract(f"{NO_RULE} " * times, QUEUE_TIERS).evidence for times in (10, 100))
    assert many[0].score == pytest.approx(few[0].score, abs=0.001)
