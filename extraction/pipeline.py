"""The whole flow: sentences, protein mentions, pairs, and the tiers that judge them."""

import gc
from collections.abc import Sequence
from functools import cache
from itertools import combinations

import torch

from extraction.catalogue import DEFAULT_TIERS
from extraction.proteins.mentions import Mention, MentionFinder
from extraction.readers.record import Record
from extraction.results import Evidence, Extraction
from extraction.shipped import shipped_tier
from extraction.syntax.parser import Parser
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.spelling import plain_separators
from extraction.tiers import Pair, Passage, judge_in_turn

# Parsing time grows with the square of a sentence's length.
LONGEST_SENTENCE = 1500


class Pipeline:
    def __init__(self, parser: str = "bundled") -> None:
        self._mentions = MentionFinder()
        self._parser = Parser(parser)

    def extract(
        self, records: Sequence[Record], tiers: Sequence[str] = DEFAULT_TIERS
    ) -> list[Extraction]:
        """Fastest on a hundred or so records at a time."""
        texts = [_split(record) for record in records]
        results: list[Extraction] = []
        candidates: list[tuple[Extraction, Pair]] = []
        for record, (text, sentences), mentions in zip(
            records, texts, self._mentions.find(texts), strict=True
        ):
            results.append(result := Extraction(record, mentions, evidence=[], skipped=[]))
            for sentence in sentences:
                if sentence.end - sentence.start > LONGEST_SENTENCE:
                    result.skipped.append(sentence)
                else:
                    candidates += ((result, pair) for pair in _pairs(text, sentence, mentions))
        judges = [shipped_tier(name, self._parser) for name in tiers]
        judgements = judge_in_turn(judges, [pair for _, pair in candidates])
        for (result, pair), (score, finding) in zip(candidates, judgements, strict=True):
            if finding:
                sentence = pair.passage.sentence
                result.evidence.append(Evidence(pair.a, pair.b, sentence, score, finding))
        return results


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


def _pairs(text: str, sentence: Span, mentions: list[Mention]) -> list[Pair]:
    """Every two mentions of different proteins."""
    inside = {number: span for number, (span, _) in enumerate(mentions) if sentence.contains(span)}
    passage = Passage(text, sentence, inside)
    return [
        Pair(passage, a, b)
        for a, b in combinations(inside, 2)
        if mentions[a].protein.key != mentions[b].protein.key
    ]
