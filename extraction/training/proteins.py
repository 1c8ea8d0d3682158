"""Trains the protein tagger on several corpora at once."""

import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from extraction.batching import padded
from extraction.corpora.held_out import unseen_documents
from extraction.corpora.mentions import Labelled, read_pubtator
from extraction.counts import Counts
from extraction.fitting.networks import fit, shuffled_batches
from extraction.proteins.features import Features, Mark, Sentence
from extraction.proteins.genes import Source
from extraction.proteins.index import Kind
from extraction.proteins.lexicon import Lexicon, load_lexicon
from extraction.proteins.network import PRODUCT_STYLES, STYLES, VECTOR_SCALE, ProteinNetwork
from extraction.proteins.tagger import ProteinTagger
from extraction.proteins.tags import FAMILY, ONLY, OUTSIDE, PROTEIN, TAG_COUNT, places
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.tokens import split_tokens
from extraction.training.protein_labels import Could, Marked, marked_corpora
from extraction.training.vectors import load_vectors

log = logging.getLogger(__name__)
_VOCABULARY, _EPOCHS, _LONGEST_SENTENCE = 60_000, 26, 120
# The share of each corpus's sentences that an epoch draws; the product's own styles lead.
_SHARES = {
    "gnormplus": 1.0,
    "regulatome": 0.9,
    "biored": 0.6,
    "bc2gm": 0.6,
    "jnlpba": 0.15,
    "bionlp": 0.35,
    "pathways": 0.4,
    "unlabelled": 0.25,
}
_RENAMED = 0.2  # the share of sentences whose proteins are given other organisms' names
_UNLISTED = 0.2  # and of those names, the share that lose their marks, as a new name would
_ANY_TAG, _ANY_NAME = 2**TAG_COUNT - 1, 2**TAG_COUNT - 2
_LONE_PROTEIN = 1 << PROTEIN + ONLY


class _Example(NamedTuple):
    corpus: str
    sentence: Sentence
    allowed: list[int]  # for each token, its possible tags as bits


def train_proteins(data: Path, work: Path, out: Path) -> None:
    vocabulary, vectors = load_vectors(work, _VOCABULARY)
    stored = np.vstack([np.zeros_like(vectors[0]), vectors * VECTOR_SCALE]).round().clip(-127, 127)
    network = ProteinNetwork(torch.from_numpy(stored.astype(np.int8)))
    lexicon = load_lexicon(out / "lexicon.trie")
    tagger = ProteinTagger(network, vocabulary, lexicon)
    examples = [
        example
        for corpus, marked in marked_corpora(data, work, lexicon, unseen_documents(data))
        for example in _examples(corpus, marked, tagger.features)
    ]
    log.info("Sentences: %s", Counter(one.corpus for one in examples))
    names, dev = _studied_names(lexicon, tagger.features), list(read_pubtator(data, "BioRED_Dev"))

    def batches() -> list[list[_Example]]:
        drawn = [one for one in examples if random.random() < _SHARES[one.corpus]]
        drawn = [_renamed(one, names) if random.random() < _RENAMED else one for one in drawn]
        groups = shuffled_batches([len(one.allowed) for one in drawn], 2000)
        return [[drawn[index] for index in group] for group in groups]

    def loss(batch: list[_Example]) -> torch.Tensor:
        corpora, sentences, allowed = zip(*batch, strict=True)
        styles = [one if one in STYLES else random.choice(PRODUCT_STYLES) for one in corpora]
        return network.loss(
            tagger.features.batch(sentences),
            torch.tensor(list(map(STYLES.index, styles))),
            torch.from_numpy(padded(allowed)),
        )

    fit(
        network,
        batches=batches,
        loss=loss,
        dev_score=lambda: exact_span_counts(tagger, dev, "biored").f1 or 0,
        epochs=_EPOCHS,
        rate=3.5e-3,
        checkpoint=work / "proteins.pt",
    )
    tagger.save(out / "protein_tagger.pt")


def _sentences(text: str) -> Iterator[list[Span]]:
    for sentence in split_sentences(text, Span(0, len(text))):
        yield split_tokens(text, sentence)


def _examples(corpus: str, marked: Marked, features: Features) -> Iterator[_Example]:
    for tokens in _sentences(marked.text):
        allowed = _allowed_tags(tokens, marked)
        if len(tokens) <= _LONGEST_SENTENCE and set(allowed) != {_ANY_TAG}:
            yield _Example(corpus, features.sentence(marked.text, tokens), allowed)


def _allowed_tags(tokens: list[Span], marked: Marked) -> list[int]:
    """Names grow to whole tokens, and of two that overlap the longer stays."""
    allowed = [0] * len(tokens)
    sentence = Span(tokens[0].start, tokens[-1].end)
    inside = [one for one in marked.stretches if one[0].overlaps(sentence)]
    for span, could in sorted(inside, key=lambda one: one[0].start - one[0].end):
        covered = [index for index, token in enumerate(tokens) if token.overlaps(span)]
        if covered and not any(allowed[index] for index in covered):
            for index, place in zip(covered, places(len(covered)), strict=True):
                allowed[index] = (
                    (Could.OTHER in could) << OUTSIDE
                    | (Could.PROTEIN in could) << PROTEIN + place
                    | (Could.FAMILY in could) << FAMILY + place
                    | (Could.PART in could) * _ANY_NAME
                )
    return [bits or (1 << OUTSIDE if marked.is_complete else _ANY_TAG) for bits in allowed]


def _studied_names(lexicon: Lexicon, features: Features) -> list[list[tuple[str, int]]]:
    """For each organism, the one-word names that papers use, as they spell them, with marks."""
    spelt: dict[int, set[str]] = {}
    for key in {key for key, *_ in lexicon.layers[0].starting(Kind.NAME) if 2 < len(key) < 14}:
        for sense in lexicon.senses(key):
            if (
                sense.sources & Source.MESH
                and sense.taxon
                and (protein := lexicon.protein(sense.key))
            ):
                own = [*sense.spellings, protein.symbol, protein.name]
                names = (name[0].upper() + name[1:] for name in own if name.isalnum())
                spelt.setdefault(sense.taxon, set()).update(names)
    return [
        [(name, features.sentence(name, [Span(0, len(name))]).marks[0]) for name in sorted(names)]
        for _, names in sorted(spelt.items())
        if len(names) > 500
    ]


def _renamed(example: _Example, names: Sequence[Sequence[tuple[str, int]]]) -> _Example:
    """The corpora are mostly about humans and mice, and their names mostly well known."""
    words, marks = list(example.sentence.words), list(example.sentence.marks)
    own = random.choice(names)
    for index, bits in enumerate(example.allowed):
        if bits == _LONE_PROTEIN and marks[index] & ~Mark.GLUED.value < Mark.IN_GENE.value:
            words[index], mark = random.choice(own)
            marks[index] = marks[index] & Mark.GLUED.value | mark * (random.random() > _UNLISTED)
    return example._replace(sentence=Sentence(words, marks))


def tagged_spans(tagger: ProteinTagger, text: str, style: str) -> set[Span]:
    tagged = tagger.tag([(text, tokens) for tokens in _sentences(text)], [style])
    return {name.span for sentence in tagged for name in sentence}


def exact_span_counts(tagger: ProteinTagger, documents: Iterable[Labelled], style: str) -> Counts:
    return Counts.of_sets(
        ({name.span for name in one.names}, tagged_spans(tagger, one.text, style))
        for one in documents
    )
