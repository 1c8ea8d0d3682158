"""Trains the protein tagger on several corpora at once."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from extraction.batching import padded
from extraction.corpora.held_out import held_out_documents
from extraction.corpora.mentions import Labelled, read_pubtator, training_corpora
from extraction.counts import Counts
from extraction.fitting.networks import fit, shuffled_batches
from extraction.proteins.features import FAMILY, OUTSIDE, PROTEIN, Sentence, name_tags
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.network import STYLES, VECTOR_SCALE, ProteinNetwork
from extraction.proteins.tagger import Name, ProteinTagger
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.tokens import split_tokens
from extraction.training.vectors import load_vectors

_VOCABULARY = 60_000
# The share of each style's sentences that an epoch draws; the product's own style leads.
_SHARES = {"gnormplus": 1.0, "biored": 0.8, "bc2gm": 0.7, "jnlpba": 0.25, "bionlp": 0.5}


class _Example(NamedTuple):
    sentence: Sentence
    style: int
    tags: list[int]


def train_proteins(data: Path, work: Path, out: Path) -> None:
    vocabulary, vectors = load_vectors(work, _VOCABULARY)
    stored = np.vstack([np.zeros_like(vectors[0]), vectors * VECTOR_SCALE]).round().clip(-127, 127)
    network = ProteinNetwork(torch.from_numpy(stored.astype(np.int8)))
    tagger = ProteinTagger(network, vocabulary, load_lexicon(out / "lexicon.json.gz"))
    held_out = held_out_documents(data)
    examples = [
        _Example(tagger.features.sentence(text, tokens), STYLES.index(style), _tags(tokens, names))
        for style, documents in training_corpora(data).items()
        for pmid, text, names, _ in documents
        if not held_out.covers(pmid, text)
        for tokens in _sentences(text)
    ]
    dev = list(read_pubtator(data, "BioRED_Dev"))

    def batches() -> list[list[_Example]]:
        drawn = [one for one in examples if random.random() < _SHARES[STYLES[one.style]]]
        groups = shuffled_batches([len(one.tags) for one in drawn], 1500)
        return [[drawn[index] for index in group] for group in groups]

    def loss(batch: list[_Example]) -> torch.Tensor:
        sentences, styles, tags = zip(*batch, strict=True)
        gold = torch.from_numpy(padded(tags))
        return network.loss(tagger.features.batch(sentences), torch.tensor(styles), gold)

    fit(
        network,
        batches=batches,
        loss=loss,
        dev_score=lambda: exact_span_counts(tagger, dev, "biored").f1 or 0,
        epochs=24,
        rate=3e-3,
        checkpoint=work / "proteins.pt",
    )
    tagger.save(out / "proteins.pt")


def _sentences(text: str) -> Iterator[list[Span]]:
    for sentence in split_sentences(text, Span(0, len(text))):
        yield split_tokens(text, sentence)


def _tags(tokens: list[Span], names: list[Name]) -> list[int]:
    """Names grow to whole tokens, and of two that overlap the longer stays."""
    tags = [OUTSIDE] * len(tokens)
    sentence = Span(tokens[0].start, tokens[-1].end)
    inside = [name for name in names if name.span.overlaps(sentence)]
    for span, is_family in sorted(inside, key=lambda name: name.span.start - name.span.end):
        covered = [index for index, token in enumerate(tokens) if token.overlaps(span)]
        if covered and not any(tags[index] for index in covered):
            kind = FAMILY if is_family else PROTEIN
            tags[covered[0] : covered[-1] + 1] = name_tags(kind, len(covered))
    return tags


def tagged_spans(tagger: ProteinTagger, text: str, style: str) -> set[Span]:
    tagged = tagger.tag([(text, tokens) for tokens in _sentences(text)], STYLES.index(style))
    return {name.span for sentence in tagged for name in sentence}


def exact_span_counts(tagger: ProteinTagger, documents: Iterable[Labelled], style: str) -> Counts:
    return Counts.of_sets(
        ({name.span for name in one.names}, tagged_spans(tagger, one.text, style))
        for one in documents
    )
