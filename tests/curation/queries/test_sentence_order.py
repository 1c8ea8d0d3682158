"""A large relation's sentences are not all sorted, and must come in the same order all the same."""

import random

import pytest
from django.db.models import Q

from curation.derived.relation_status import settle_in_batches
from curation.models.papers import Paper
from curation.models.relations import Evidence, Relation
from curation.review import sentences


@pytest.mark.parametrize("seed", range(3))
def test_the_order_is_that_of_sorting_all(imported, team, monkeypatch, seed):
    chance = random.Random(seed)
    imported(*(f"GRB2 binds SOS1 in {number} cells." for number in range(8)))
    team[1].reject_all(Evidence.objects.first())
    imported(*(f"Here GRB2 binds SOS1 in {number} tissues." for number in range(32)))
    rows = list(Evidence.objects.order_by("id"))
    for row in rows:
        row.score, row.is_likely = chance.choice([0.3, 0.6, 0.9]), chance.random() < 0.4
        row.claim = chance.choice(["asserted"] * 5 + ["hedged"])
        row.section = chance.choice(["abstract", "abstract", "results"])
        row.save()
    Paper.objects.filter(id__in=[row.paper_id for row in rows[::9]]).update(is_retracted=True)
    settle_in_batches([rows[0].relation_id])
    for row in chance.choices(rows, k=3 * seed):
        chance.choice(team[:2]).vote(row, chance.choice(["accepted", "rejected", "unsure"]))

    def orders():
        return [
            sentences.sentences_of(Relation.objects.get(), team[0].user, skip, first, matching)
            for skip in (0, 3, 33)
            for first in (0, rows[2].id)
            for matching in (None, Q(section="results"))
        ]

    sorted_whole = orders()
    monkeypatch.setattr(sentences, "MOST_SORTED", 0)
    assert orders() == sorted_whole
