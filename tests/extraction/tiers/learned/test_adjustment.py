import random

import pytest

from extraction.errors import UserError
from extraction.tiers.learned.adjustment import Adjustment, Example, learn
from extraction.tiers.learned.confidence import Support


def test_papers_count_for_more_than_repeats_and_denials_against():
    one, repeated, two_papers, denied = (
        Support(0.8, 0.8, *counts).log_odds()
        for counts in ((1, 1, 0), (2, 1, 0), (2, 2, 0), (1, 1, 1))
    )
    assert denied < one < repeated < two_papers
    assert Support(0.8, 0.8, 40, 1, 0).log_odds() == Support(0.8, 0.8, 4, 1, 0).log_odds()


def votes(count, is_accepted):
    chance = random.Random(0)
    verbs = [chance.choice(["activates", "binds"]) for _ in range(count)]
    return [
        Example(str(n), {s: 1}, chance.uniform(0.6, 0.8), is_accepted(s))
        for n, s in enumerate(verbs)
    ]


def test_votes_teach_what_these_curators_reject():
    lesson = learn(votes(200, lambda verb: verb == "binds"), Adjustment())
    assert lesson.is_better
    assert (
        lesson.adjustment.of({"activates": 1}, 0.8) < 0.5 < lesson.adjustment.of({"binds": 1}, 0.6)
    )
    assert not learn(votes(200, lambda verb: verb == "binds"), lesson.adjustment).is_better


def test_a_gain_that_is_luck_is_not_adopted():
    chance = random.Random(0)
    lessons = (learn(votes(80, lambda _: chance.random() < 0.7), Adjustment()) for _ in range(200))
    lucky = next(one for one in lessons if one.after.error < one.before.error)
    assert not lucky.is_better


def test_votes_of_one_kind_teach_nothing():
    with pytest.raises(UserError, match="200 accepted and 0 rejected"):
        learn(votes(200, lambda _: True), Adjustment())
