"""The whole flow: sentences, protein mentions, pairs, and the tiers that judge them."""

import os
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache

import torch

from extraction.articles.context import in_context
from extraction.articles.near_misses import Rejected
from extraction.collector import loading_for_good, without_collecting
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.mentions import MentionFinder, Text
from extraction.readers.record import Record
from extraction.results import Evidence, Extraction
from extraction.syntax.parser import Parser
from extraction.text.sentences import split_paragraphs
from extraction.text.spans import Span
from extraction.tiers import Pair, judge_in_turn
from extraction.tiers.catalogue import DEFAULT_TIERS, LIKELY, split_tiers
from extraction.tiers.learned.tier import Assessment, ModelTier
from extraction.tiers.pairing import is_evidence, is_searched, pairs_in
from extraction.tiers.registry import OwnModels, shipped_learned_model, shipped_rules, shipped_tiers


class Pipeline:
    def __init__(self, parser: str = "bundled") -> None:
        self.mention_finder = MentionFinder()
        self.parser = Parser(parser)
        self._own = OwnModels()

    def using(self, lexicon: Lexicon, own: OwnModels | None = None) -> "Pipeline":
        pipeline = copy(self)
        pipeline.mention_finder = self.mention_finder.using(lexicon)
        pipeline._own = own or OwnModels()
        return pipeline

    @without_collecting()  # a batch makes a million small objects
    def extract(
        self,
        records: Sequence[Record],
        tiers: Sequence[str] = DEFAULT_TIERS,
        before_tier: Callable[[], None] = lambda: None,
    ) -> list[Extraction]:
        """Fastest on a hundred or so records at a time. `before_tier` may raise, to stop early."""
        return [in_context(*one) for one in self.judged(records, tiers, before_tier)]

    def judged(
        self,
        records: Sequence[Record],
        tiers: Sequence[str] = DEFAULT_TIERS,
        before_tier: Callable[[], None] = lambda: None,
    ) -> list[tuple[Extraction, Rejected]]:
        """What the tiers say of each sentence by itself."""
        found = [(result, pairs, Rejected()) for result, pairs in self.candidates(records)]
        candidates = [(result, pair, rest) for result, pairs, rest in found for pair in pairs]
        tiers = split_tiers("+".join(tiers))
        judges = shipped_tiers(tiers, self.parser, self._own).values()
        judgements = judge_in_turn(judges, [pair for _, pair, _ in candidates], before_tier)
        for (result, pair, rest), (score, finding) in zip(candidates, judgements, strict=True):
            if finding and is_evidence(pair, finding):
                result.evidence.append(Evidence(pair.a, pair.b, pair.quoted, score, finding))
            elif not finding and LIKELY in tiers:
                rest.append((pair, score))
        return [(result, rest) for result, _, rest in found]

    def explained(
        self, records: Sequence[Record]
    ) -> Iterator[tuple[int, frozenset[Span], Assessment]]:
        """Each pair that curators are shown: its record's number, spans and assessment."""
        numbered = [
            (n, pair) for n, (_, own) in enumerate(self.candidates(records)) for pair in own
        ]
        pairs = [pair for _, pair in numbered]
        tier = ModelTier(shipped_learned_model(), self.parser)
        for row, said in tier.shown(pairs, shipped_rules(self.parser).judge(pairs)).items():
            number, (passage, a, b) = numbered[row]
            yield number, frozenset(passage.proteins[end].span for end in (a, b)), said

    def candidates(self, records: Sequence[Record]) -> list[tuple[Extraction, list[Pair]]]:
        """Each record's mentions, as yet without evidence, and the pairs to judge."""
        texts = list(map(_sentences, records))
        searched: list[Text] = [(text, [*filter(is_searched, own)]) for text, own in texts]
        mentions = self.mention_finder.of_records(records, searched)
        results = [Extraction(*both, [], []) for both in zip(records, mentions, strict=True)]
        return [
            (result, list(pairs_in(text, sentences, result.mentions, result.skipped)))
            for result, (text, sentences) in zip(results, texts, strict=True)
        ]


@cache
@loading_for_good()
def load_pipeline(parser: str = "bundled") -> Pipeline:
    """The process's one pipeline, on one core: more processes scale better than more threads."""
    torch.set_num_threads(1)
    # oneDNN would keep a megabyte of code for each of the last 1,024 shapes that it has multiplied.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "32")
    return Pipeline(parser)


def _sentences(record: Record) -> tuple[str, list[Span]]:
    """A notice has none to search: it only repeats the paper that it corrects or retracts."""
    text, sentences = split_paragraphs(record.paragraphs)
    return text, [] if record.is_notice else sentences
