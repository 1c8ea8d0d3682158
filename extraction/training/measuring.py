"""Prints the model card's figures. Nothing is fitted or chosen on these test sets."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from statistics import fmean

from extraction.corpora.gene_taxa import GeneTaxa
from extraction.corpora.mentions import Labelled, read_bc2gm, read_pubtator
from extraction.corpora.treebank import read_treebank, with_placeholders
from extraction.counts import Counts
from extraction.proteins.grounding import Mention
from extraction.proteins.mentions import MentionFinder
from extraction.proteins.tags import Name
from extraction.syntax.parser import Parser
from extraction.syntax.tree import Tree
from extraction.text.spans import Span
from extraction.text.spelling import plain_spelling
from extraction.training.grounding.lessons import with_sentences
from extraction.training.grounding.measuring import by_organism, human_gene_counts, species_accuracy
from extraction.training.proteins import exact_span_counts, tagged_spans


def measure_syntax(data: Path, models: Path) -> None:
    parser, trees = Parser(str(models)), read_treebank(data / "treebank/craft-test.conllu.xz")
    for name, gold in (("as written", trees), ("placeholders", map(with_placeholders, trees))):
        figures = ", ".join(f"{k} {v:.2f}" for k, v in attachment_scores(parser, gold).items())
        print(f"CRAFT test, {name}: {figures}")
    print(f"Every fifth sentence, agreement with Stanza: {agreement(parser, trees[::5]):.4f}")


def measure_proteins(data: Path) -> None:
    finder = MentionFinder()
    sentences, abstracts = (
        list(read_bc2gm(data, "test")),
        list(read_pubtator(data, "GNormPlus_Test")),
    )
    alternatives = list(read_bc2gm(data, "test", "ALTGENE"))
    in_sentences, in_abstracts = (
        finder.find(with_sentences(one.text for one in own)) for own in (sentences, abstracts)
    )
    tagged = [tagged_spans(finder.tagger, one.text, "bc2gm") for one in sentences]
    figures = {
        "BC2GM, the network": _with_alternatives(sentences, alternatives, tagged),
        "BC2GM, the product": _with_alternatives(
            sentences, alternatives, map(_spans, in_sentences)
        ),
        "GNormPlus, the network": exact_span_counts(finder.tagger, abstracts, "gnormplus"),
        "GNormPlus, the product": Counts.of_sets(
            zip((_spans(one.names) for one in abstracts), map(_spans, in_abstracts), strict=True)
        ),
        "GNormPlus, human genes per document": human_gene_counts(abstracts, in_abstracts),
    }
    for name, counts in figures.items():
        print(f"{name}: P {counts.precision:.3f}, R {counts.recall:.3f}, F1 {counts.f1:.3f}")
    biored, taxa = list(read_pubtator(data, "BioRED_Dev")), GeneTaxa(data, finder.lexicon)
    found = finder.find(with_sentences(one.text for one in biored))
    right, total = species_accuracy(biored, found, taxa)
    print(f"BioRED dev, a mention's species: {right / total:.3f} of {total}")
    print("GNormPlus:", *by_organism(abstracts, in_abstracts, taxa), sep="\n")


def _spans(names: Iterable[Name | Mention]) -> set[Span]:
    return {name.span for name in names}


def _with_alternatives(
    gold: list[Labelled], alternatives: list[Labelled], found: Iterable[set[Span]]
) -> Counts:
    """BioCreative II's scoring: an alternative that overlaps a name stands for it."""
    right = wrong = missed = 0
    for sentence, alternative, spans in zip(gold, alternatives, found, strict=True):
        names, accepted = _spans(sentence.names), _spans(alternative.names) & spans
        hits = sum(name in spans or any(map(name.overlaps, accepted)) for name in names)
        right, missed = right + hits, missed + len(names) - hits
        wrong += len(spans - names - accepted)
    return Counts(right, wrong, missed)


def agreement(parser: Parser, trees: Iterable[Tree]) -> float:
    """The share of words that the quick path gives the tag, head and label that Stanza does."""
    sentences = [[plain_spelling(node.word) for node in tree] for tree in trees]
    quick, slow = (
        chain(*parse(sentences)) for parse in (parser.parse, parser.parse_through_pipeline)
    )
    return fmean(one == other for one, other in zip(quick, slow, strict=True))


def attachment_scores(parser: Parser, trees: Iterable[Tree]) -> dict[str, float]:
    """Per cent of all tokens, punctuation included, from gold tokens and predicted tags."""
    gold = list(trees)
    parsed = parser.parse([[plain_spelling(node.word) for node in tree] for tree in gold])
    pairs = [pair for both in zip(gold, parsed, strict=True) for pair in zip(*both, strict=True)]
    right = {
        "tags": sum(one.tag == other.tag for one, other in pairs),
        "UAS": sum(one.head == other.head for one, other in pairs),
        "LAS": sum((one.head, one.label) == (other.head, other.label) for one, other in pairs),
    }
    return {name: 100 * count / len(pairs) for name, count in right.items()}
