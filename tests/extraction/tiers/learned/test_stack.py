import random

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier

from extraction.errors import UserError
from extraction.readers.record import Record
from extraction.tiers.learned.adjustment import Adjustment, Example, learn
from extraction.tiers.learned.confidence import Support
from extraction.tiers.learned.files import stack_as_bytes, stack_from
from extraction.tiers.learned.forest import Forest
from extraction.tiers.registry import shipped_rules, shipped_stack
from extraction.tiers.rules.scores import RuleScores
from extraction.tiers.rules.tier import RuleTier

NO_RULE = "GRB2 was found to be tightly and stably associated in vivo and in vitro with SOS1."


def test_the_forest_scores_as_scikit_learn_does():
    table = np.random.default_rng(0).normal(size=(300, 6)).astype(np.float32)
    labels = table[:, 0] * table[:, 1] > 0
    theirs = ExtraTreesClassifier(100, min_samples_leaf=5, max_features=0.3, random_state=0)
    expected = theirs.fit(table[:200], labels[:200]).predict_proba(table[200:])[:, 1]
    ours = Forest.fit(table[:200], labels[:200]).probabilities(table[200:])
    assert ours == pytest.approx(expected, abs=1e-3)


def test_the_model_file_round_trips_and_refuses_other_bytes():
    content = stack_as_bytes(shipped_stack())
    assert stack_as_bytes(stack_from(content)) == content
    with pytest.raises(UserError, match="damaged"):
        stack_from(content[:1000])


def test_it_finds_what_no_rule_matches_and_keeps_the_rules_findings(found):
    text = f"{NO_RULE} MDM2 does not bind RAF1. Levels of AKT1 and PTEN were measured."
    assert found(text).keys() == {"MDM2:RAF1"}
    wide = found(text, tiers=["balanced"])
    assert wide.keys() == {"GRB2:SOS1", "MDM2:RAF1"}
    assert (wide["GRB2:SOS1"].type, wide["MDM2:RAF1"].claim) == ("binding", "negated")


def test_a_denial_is_never_asserted(found):
    assert found(NO_RULE.replace("was found", "was not found"), "asserted", ["balanced"]) == {}


def test_an_abstracts_scores_do_not_depend_on_its_neighbours(pipeline):
    record = Record(abstract=NO_RULE)
    alone = pipeline.extract([record], ["balanced"])[0]
    batch = pipeline.extract([Record(abstract="GRB2 binds SOS1."), record, record], ["balanced"])
    assert batch[1].evidence[0].score == pytest.approx(alone.evidence[0].score, abs=0.01)


def test_the_sieve_spares_parsing_and_loses_next_to_nothing(parser, shared):
    from extraction.corpora.unified_xml import read_corpora

    pairs = [one.pair for one in read_corpora([shared / "data/ppi/AIMed-train.xml"])[:1500]]

    def matched_and_parsed(tier):
        matched = sum(one.finding is not None for one in tier.judge(pairs))
        return matched, len(
            {pair.places[0].clause for pair in pairs if pair.places[0].clause.graph}
        )

    sieved = matched_and_parsed(shipped_rules(parser))
    whole = matched_and_parsed(RuleTier(parser, RuleScores.load()))
    assert sieved[0] >= 0.98 * whole[0] > 0
    assert sieved[1] < 0.9 * whole[1]


def test_papers_count_for_more_than_repeats_and_denials_against():
    one, repeated, two_papers, denied = (
        Support(0.8, 0.8, *counts).log_odds()
        for counts in ((1, 1, 0), (2, 1, 0), (2, 2, 0), (1, 1, 1))
    )
    assert denied < one < repeated < two_papers


def votes(count, is_accepted):
    chance = random.Random(0)
    signs = [chance.choice(["activates", "binds"]) for _ in range(count)]
    return [
        Example(str(n), [s], chance.uniform(0.5, 0.9), is_accepted(s)) for n, s in enumerate(signs)
    ]


def test_votes_teach_what_these_curators_reject():
    lesson = learn(votes(200, lambda sign: sign == "binds"), Adjustment())
    assert lesson.is_better
    assert lesson.adjustment.of(["activates"], 0.8) < 0.5 < lesson.adjustment.of(["binds"], 0.6)
    assert not learn(votes(200, lambda sign: sign == "binds"), lesson.adjustment).is_better


def test_a_gain_that_is_luck_is_not_adopted():
    chance = random.Random(0)
    lessons = (learn(votes(80, lambda _: chance.random() < 0.7), Adjustment()) for _ in range(20))
    lucky = next(
        one
        for one in lessons
        if one.after.error < one.before.error and one.after.ordering > one.before.ordering
    )
    assert not lucky.is_better


def test_votes_of_one_kind_teach_nothing():
    with pytest.raises(UserError, match="200 accepted and 0 rejected"):
        learn(votes(200, lambda _: True), Adjustment())
