"""The shipped models on a fixed sample. If a figure moves, measure the manual's again too."""

from itertools import islice

import pytest

from extraction.corpora.regulatome import read_named_pairs
from extraction.tiers.catalogue import QUEUE_TIERS
from extraction.training.relations.measuring import proposals_of


def test_both_tabs_keep_their_accuracy_from_raw_text(shared):
    documents = list(islice(read_named_pairs(shared / "data/ppi/regulatome-dev.jsonl.xz"), 150))
    proposals = proposals_of(documents, QUEUE_TIERS)
    to_review, both = proposals.counts(lambda one: not one.is_likely), proposals.counts()
    figures = to_review.proposed.precision, to_review.recall, both.proposed.precision, both.recall
    # Processors round differently, which changes a few parses.
    assert figures == pytest.approx((0.915, 0.360, 0.710, 0.652), abs=0.015)
