"""From unlabelled documents to examples: every two proteins that the tagger finds in a sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from typing import TYPE_CHECKING, NamedTuple

from extraction.text.sentences import split_paragraphs
from extraction.text.spans import Span
from extraction.tiers import Pair, Passage
from extraction.tiers.fcg.counting.documents import Document

if TYPE_CHECKING:
    from extraction.proteins.mentions import MentionFinder

MOST_PROTEINS = 10  # in a sentence, as in the paper
_LONGEST_SENTENCE = 1000
# Tagging takes most of the time, and sentences without two such words seldom have two proteins.
_NAME_LIKE = re.compile(
    r"(?:(?<=[^\W\d])\d|(?<=.)[A-Z]|\w\w(?:in|ase|gen|factor|receptor|hormone|feron)s?\b)\w*"
)
_SURROGATES = re.compile("[\ud800-\udfff]")


class Tagged(NamedTuple):
    """A document's sentences that have pairs, each with the offsets of its proteins."""

    pmid: str | None
    sentences: Sequence[tuple[str, Sequence[Sequence[int]]]]


def tag(documents: Sequence[Document]) -> list[Tagged]:
    texts = list(map(_with_sentences, documents))
    tagged = []
    for document, (text, sentences), mentions in zip(
        documents, texts, _finder().find(texts), strict=True
    ):
        spans, kept = [mention.span for mention in mentions], []
        for sentence in sentences:
            near = spans[
                bisect_left(spans, (sentence.start,)) : bisect_left(spans, (sentence.end,))
            ]
            inside = [
                [at - sentence.start for at in span] for span in near if sentence.contains(span)
            ]
            if 2 <= len(inside) <= MOST_PROTEINS:
                kept.append((sentence.of(text), inside))
        if kept:
            tagged.append(Tagged(document.pmid, kept))
    return tagged


def pairs_in(documents: Iterable[Tagged]) -> Iterator[Pair]:
    for document in documents:
        for text, names in document.sentences:
            spans = {number: Span(*name) for number, name in enumerate(names)}
            passage = Passage(text, Span(0, len(text)), spans)
            yield from (Pair(passage, a, b) for a, b in combinations(spans, 2))


def _with_sentences(document: Document) -> tuple[str, list[Span]]:
    text, sentences = split_paragraphs([_SURROGATES.sub(" ", one) for one in document.paragraphs])
    return text, [span for span in sentences if _is_worth_tagging(span.of(text))]


def _is_worth_tagging(sentence: str) -> bool:
    return len(sentence) <= _LONGEST_SENTENCE and any(islice(_NAME_LIKE.finditer(sentence), 1, 2))


@cache
def _finder() -> "MentionFinder":
    import torch  # web processes, which only queue the counting, never load it

    from extraction.proteins.mentions import MentionFinder

    torch.set_num_threads(1)
    return MentionFinder()
