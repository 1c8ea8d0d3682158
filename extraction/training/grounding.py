"""Fits the choice of a name's gene and of its species, and scores the identifiers."""

from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from extraction.corpora.held_out import held_out_documents
from extraction.corpora.mentions import Labelled, read_pubtator
from extraction.counts import Counts
from extraction.proteins.grounding import Mention, Reading
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.mentions import MentionFinder, Text
from extraction.proteins.scoring import Scorer, Scorers, Signs
from extraction.proteins.species import Doubt
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span

_CORPORA = ("GNormPlus_Train", "NLMgene_Train", "BioRED_Train")
_SURE_ODDS = 1.5  # a wrong identifier costs more than none


def train_grounding(data: Path, out: Path) -> None:
    held_out, finder = held_out_documents(data), MentionFinder()
    documents = {
        one.pmid: one
        for corpus in reversed(_CORPORA)
        for one in read_pubtator(data, corpus)
        if not held_out.covers(one.pmid, one.text)
    }
    labelled = list(documents.values())
    # The tagger knows these abstracts by heart. Under heavy dropout it errs as it does on new ones.
    network = finder.tagger.network.train()
    network.dropout.p, network.word_dropout.p = 0.4, 0.2
    scorers = fit_scorers(labelled, finder.read(with_sentences(labelled)), finder.lexicon)
    scorers.save(out / "grounding.json")


def fit_scorers(
    documents: Sequence[Labelled], readings: Sequence[Reading], lexicon: Lexicon
) -> Scorers:
    both = list(zip(documents, readings, strict=True))
    return Scorers(
        gene=_fit([one for pair in both for one in _gene_examples(*pair, lexicon)], _SURE_ODDS),
        species=_fit([one for pair in both for one in _species_examples(*pair, lexicon)]),
    )


def _fit(examples: list[tuple[Signs, bool]], odds: float = 1) -> Scorer:
    signs, labels = zip(*examples, strict=True)
    table = DictVectorizer()
    model = LogisticRegression(C=0.5, max_iter=1000).fit(table.fit_transform(signs), labels)
    weights = zip(table.feature_names_, model.coef_[0].round(3).tolist(), strict=True)
    return Scorer(dict(weights), round(float(model.intercept_[0]) - log(odds), 3))


def with_sentences(documents: Sequence[Labelled]) -> list[Text]:
    return [(one.text, split_sentences(one.text, Span(0, len(one.text)))) for one in documents]


def human_gene_counts(documents: Sequence[Labelled], found: Sequence[list[Mention]]) -> Counts:
    """Of (document, NCBI Gene) pairs. GNormPlus gives a taxon with each gene that is not human."""
    pairs = [
        (
            {gene for genes in one.genes.values() for gene in genes if gene.isdigit()},
            {mention.protein.ncbi_gene for mention in mentions} - {""},
        )
        for one, mentions in zip(documents, found, strict=True)
    ]
    return Counts.of_sets(pairs)


def _species_examples(
    document: Labelled, reading: Reading, lexicon: Lexicon
) -> Iterator[tuple[Signs, bool]]:
    for members, species in zip(reading.members, reading.species, strict=True):
        examples = {}
        for index, doubt in zip(members, species, strict=True):
            genes = document.genes.get(reading.names[index].span)
            if genes and isinstance(doubt, Doubt):
                is_other = not any(map(lexicon.with_ncbi_gene, genes))
                examples[id(doubt), is_other] = doubt.signs, is_other
        yield from examples.values()


def _gene_examples(
    document: Labelled, reading: Reading, lexicon: Lexicon
) -> Iterator[tuple[Signs, bool]]:
    """Genes of other organisms teach nothing here: the corpora do not give their orthologues."""
    for members, options in zip(reading.members, reading.candidates, strict=True):
        spans = [reading.names[index].span for index in members]
        gold = [name for name in document.names if any(map(name.span.overlaps, spans))]
        genes = {gene for name in gold for gene in document.genes.get(name.span, ())}
        human = {gene for gene in genes if lexicon.with_ncbi_gene(gene)}
        # Nor do families: corpora that want a gene for every name call "Akt" AKT1.
        if human or (not genes and not any(protein.is_family for protein in options)):
            for protein, signs in options.items():
                if not protein.is_family:
                    yield signs, protein.ncbi_gene in human
