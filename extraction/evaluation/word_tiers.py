"""Trains Li et al.'s tiers for all folds together, so that the text is counted only once."""

from collections.abc import Sequence

import numpy as np

from extraction.corpora.unified_xml import Instance
from extraction.syntax.parser import Parser
from extraction.tiers.fcg.counting.known_documents import KnownDocuments
from extraction.tiers.fcg.counting.unlabelled import Unlabelled
from extraction.tiers.fcg.couplings import CouplingCounter, ranked_cdfs, require_enough
from extraction.tiers.fcg.described import Block, Described, Labelled
from extraction.tiers.fcg.fcd_model import ROOTS
from extraction.tiers.fcg.ngrams import Keys
from extraction.tiers.fcg.similarity import Targets
from extraction.tiers.fcg.tier import WordTier
from extraction.tiers.fcg.word_model import DESIGNS, Design, WordModel, require_both_classes

PRUNED_EDFS = 28_000  # as many as the bundled file has room for


def documents_of(instances: Sequence[Instance]) -> KnownDocuments:
    passages = {instance.pair.passage: instance.document for instance in instances}
    return KnownDocuments.of((pmid, one.sentence.of(one.text)) for one, pmid in passages.items())


def labelled(instances: Sequence[Instance], described: Described | None = None) -> Labelled:
    pairs = [instance.pair for instance in instances]
    return Labelled(
        pairs,
        described.part(pairs) if described else Described(pairs),
        np.array([instance.is_interaction for instance in instances], bool),
        [instance.document for instance in instances],
    )


def counter_for_corpus(
    design: Design, described: Described, trains: Sequence[Labelled]
) -> CouplingCounter:
    """Counts every EDF of the corpus. Only the CDFs depend on labels: each fold has its own."""
    assert design.fcd
    blocks = {Block(root.sets) for name in design.fcd.edfs if name != "DS" for root in ROOTS[name]}
    edfs = np.unique(np.concatenate([described.features(one).vocabulary for one in blocks]))
    targets = Targets(described.grams) if "DS" in design.fcd.edfs else None
    return CouplingCounter(edfs, _every_cdf(trains), targets)


def pruned_counter(design: Design, text: Unlabelled, trains: Sequence[Labelled]) -> CouplingCounter:
    """Counts the EDFs that are commonest in the text, which serve for any sentence."""
    assert design.fcd
    sets = sorted({one for name in design.fcd.edfs for root in ROOTS[name] for one in root.sets})
    return CouplingCounter(text.commonest(sets, PRUNED_EDFS), _every_cdf(trains))


def trained_word_tiers(
    name: str,
    training_sets: Sequence[Sequence[Instance]],
    tested: Sequence[Instance],
    text: Unlabelled | None,
    parser: Parser | None,
) -> list[WordTier]:
    """With a parser, the tiers are as the application runs them: strict, and with pruned counts."""
    design = DESIGNS[name].without_corpus() if parser else DESIGNS[name]
    everything = [*tested, *(one for instances in training_sets for one in instances)]
    described = Described(list(dict.fromkeys(instance.pair for instance in everything)))
    trains, couplings = [labelled(instances, described) for instances in training_sets], None
    for train in trains:
        require_both_classes(train)
    if design.fcd:
        assert text is not None
        text = text.without(documents_of(tested))
        couplings = text.count(
            pruned_counter(design, text, trains)
            if parser
            else counter_for_corpus(design, described, trains)
        )
        require_enough(couplings.examples)
    models = (WordModel.fit(design, train, couplings) for train in trains)
    return [WordTier(name, model, parser, described.part) for model in models]


def _every_cdf(trains: Sequence[Labelled]) -> Keys:
    return np.unique(np.concatenate([ranked_cdfs(train)[0] for train in trains]))
