"""The whole flow: sentences, protein mentions, pairs, and the tiers that judge them."""

import gc
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from itertools import combinations

import torch

from extraction.catalogue import DEFAULT_TIERS
from extraction.proteins.grounding import Mention
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.mentions import MentionFinder, Text
from extraction.readers.record import Record
from extraction.results import Evidence, Extraction
from extraction.shipped import shipped_tier
from extraction.syntax.parser import Parser
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.spelling import plain_separators
from extraction.tiers import Pair, Passage, judge_in_turn

# The work on a sentence grows with the square of each of these.
LONGEST_SENTENCE, MOST_MENTIONS = 1500, 60


class Pipeline:
    def __init__(self, parser: str = "bundled") -> None:
        self.mention_finder = MentionFinder()
        self._parser = Parser(parser)

    def using(self, lexicon: Lexicon) -> "Pipeline":
        pipeline = copy(self)
        pipeline.mention_finder = self.mention_finder.using(lexicon)
        return pipeline

    def extract(
        self, records: Sequence[Record], tiers: Sequence[str] = DEFAULT_TIERS
    ) -> list[Extraction]:
        """Fastest on a hundred or so records at a time."""
        found = self.candidates(records)
        candidates = [(result, pair) for result, pairs in found for pair in pairs]
        judges = [shipped_tier(name, self._parser) for name in tiers]
        judgements = judge_in_turn(judges, [pair for _, pair in candidates])
        for (result, pair), (score, finding) in zip(candidates, judgements, strict=True):
            if finding:
                sentence = pair.passage.sentence
                result.evidence.append(Evidence(pair.a, pair.b, sentence, score, finding))
        return [result for result, _ in found]

    def candidates(self, records: Sequence[Record]) -> list[tuple[Extraction, list[Pair]]]:
        """Each record's mentions, as yet without evidence, and the pairs to judge."""
        texts = [_split(record) for record in records]
        mentions = self._mentions(records, [(text, [*filter(_fits, own)]) for text, own in texts])
        results = [Extraction(*both, [], []) for both in zip(records, mentions, strict=True)]
        return [
            (result, list(_pairs(text, sentences, result.mentions, result.skipped)))
            for result, (text, sentences) in zip(results, texts, strict=True)
        ]

    def _mentions(self, records: Sequence[Record], texts: list[Text]) -> list[list[Mention]]:
        """A record's own annotations take the tagger's place."""
        both, finder = list(zip(records, texts, strict=True)), self.mention_finder
        tagged = iter(finder.find([text for record, text in both if not record.annotations]))
        return [
            finder.adopt(text, record.annotations) if record.annotations else next(tagged)
            for record, text in both
        ]


@cache
def load_pipeline(parser: str = "bundled") -> Pipeline:
    """The process's one pipeline, on one core: more processes scale better than more threads."""
    torch.set_num_threads(1)
    pipeline = Pipeline(parser)
    gc.freeze()  # or every collection walks through the lexicon and the vocabularies
    return pipeline


def _split(record: Record) -> tuple[str, list[Span]]:
    text, title_end = plain_separators(record.text), len(record.title)
    parts = Span(0, title_end), Span(title_end, len(text))
    return text, [sentence for part in parts for sentence in split_sentences(text, part)]


def _fits(sentence: Span) -> bool:
    return sentence.end - sentence.start <= LONGEST_SENTENCE


def _pairs(
    text: str, sentences: list[Span], mentions: list[Mention], skipped: list[Span]
) -> Iterator[Pair]:
    """Every two mentions of different proteins in a sentence. Those too large join `skipped`."""
    starts = [mention.span.start for mention in mentions]
    for sentence in sentences:
        inside = range(bisect_left(starts, sentence.start), bisect_left(starts, sentence.end))
        if not _fits(sentence) or len(inside) > MOST_MENTIONS:
            skipped.append(sentence)
            continue
        spans = {n: mentions[n].span for n in inside if sentence.contains(mentions[n].span)}
        passage = Passage(text, sentence, spans)
        for a, b in combinations((n for n in spans if not mentions[n].is_vague), 2):
            if mentions[a].protein.key != mentions[b].protein.key:
                yield Pair(passage, a, b)
