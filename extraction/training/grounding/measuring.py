"""Scores species and identifiers against a corpus's NCBI Gene IDs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extraction.corpora.gene_taxa import GeneTaxa, gene_id
from extraction.corpora.mentions import Labelled
from extraction.counts import Counts
from extraction.proteins.grounding import Mention
from extraction.proteins.identity import Protein
from extraction.proteins.organism_topics import MODEL_ORGANISMS
from extraction.proteins.organisms import BY_TAXON, HUMAN, Group

Found = Sequence[Sequence[Mention]]  # for each document


def human_gene_counts(documents: Sequence[Labelled], found: Found) -> Counts:
    """Of (document, NCBI Gene) pairs. GNormPlus gives a taxon with each gene that is not human."""
    return Counts.of_sets(
        (
            {gene for genes in one.genes.values() for gene in genes if gene.isdigit()},
            {m.protein.ncbi_gene for m in mentions if m.protein.taxon == HUMAN.taxon} - {""},
        )
        for one, mentions in zip(documents, found, strict=True)
    )


def species_accuracy(
    documents: Sequence[Labelled], found: Found, taxa: GeneTaxa
) -> tuple[int, int]:
    """Right, and all: of the labelled mentions that were found, and not taken for a family."""
    answers = [
        proteins[0].taxon in own
        for document, mentions in zip(documents, found, strict=True)
        for genes, proteins in _labelled_mentions(document, mentions)
        if proteins and proteins[0].taxon and (own := {*filter(None, map(taxa.of, genes))})
    ]
    return sum(answers), len(answers)


def by_organism(documents: Sequence[Labelled], found: Found, taxa: GeneTaxa) -> Iterator[str]:
    """A table of what became of each gene of each document."""
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for document, mentions in zip(documents, found, strict=True):
        read: dict[str, list[Protein]] = defaultdict(list)
        for genes, proteins in _labelled_mentions(document, mentions):
            for gene in genes:
                read[gene] += proteins
        for gene, proteins in read.items():
            taxon = taxa.of(gene)
            own = [one for one in proteins if one.taxon == taxon]
            ids = {one.ncbi_gene for one in own} - {""}
            outcomes[_row_of(taxon)].update(
                genes=1,
                marked=bool(proteins),
                organism=bool(own),
                identified=any(one.is_identified for one in own),
                right=gene_id(gene) in ids,
                wrong=bool(ids) and gene_id(gene) not in ids,
            )
    yield "| organism | genes | marked | right organism | identified | right ID | wrong ID |"
    yield "|---" * 7 + "|"
    for name, counts in sorted(outcomes.items(), key=lambda one: -one[1]["genes"]):
        columns = ("marked", "organism", "identified", "right", "wrong")
        shares = " | ".join(f"{counts[column] / counts['genes']:.2f}" for column in columns)
        yield f"| {name} | {counts['genes']} | {shares} |"


def _row_of(taxon: int | None) -> str:
    if (organism := BY_TAXON.get(taxon or 0)) and organism in MODEL_ORGANISMS:
        return organism.name
    return "viruses" if organism and organism.group is Group.VIRUS else "others, and not known"


def _labelled_mentions(
    document: Labelled, mentions: Sequence[Mention]
) -> Iterator[tuple[list[str], list[Protein]]]:
    for span, genes in document.genes.items():
        yield genes, [one.protein for one in mentions if one.span.overlaps(span)]
