"""Prints the model card's figures. Nothing is fitted or chosen on these test sets."""

from collections.abc import Iterable
from pathlib import Path

from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.tagger import ProteinTagger
from extraction.syntax.parser import Parser
from extraction.syntax.tree import Tree
from extraction.text.spelling import plain_spelling
from extraction.training.protein_corpora import read_pubtator
from extraction.training.proteins import exact_span_counts
from extraction.training.treebank import read_treebank, with_placeholders


def measure_models(data: Path, models: Path) -> None:
    parser, trees = Parser(str(models)), read_treebank(data / "treebank/craft-test.conllu.xz")
    for name, gold in (("as written", trees), ("placeholders", map(with_placeholders, trees))):
        figures = ", ".join(f"{k} {v:.2f}" for k, v in attachment_scores(parser, gold).items())
        print(f"CRAFT test, {name}: {figures}")
    tagger = ProteinTagger.load(models / "proteins.pt", load_lexicon(models / "lexicon.json.gz"))
    counts = exact_span_counts(tagger, read_pubtator(data, "GNormPlus_Test"), "gnormplus")
    print(
        f"GNormPlus test, genes and families, exact spans: precision {counts.precision:.3f}, "
        f"recall {counts.recall:.3f}, F1 {counts.f1:.3f}"
    )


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
