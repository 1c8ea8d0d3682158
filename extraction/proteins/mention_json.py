"""A mention as `extract` prints it."""

from typing import Any

from extraction.proteins.grounding import Mention


def mention_as_json(mention: Mention, text: str) -> dict[str, Any]:
    span, protein = mention.span, mention.protein
    return {
        "start": span.start,
        "end": span.end,
        "text": span.of(text),
        "symbol": protein.symbol if protein.is_identified else None,
        "name": protein.name or None,
        "hgnc": protein.key if protein.key.startswith("HGNC:") else None,
        "ncbi_gene": protein.ncbi_gene or None,
        "uniprot": protein.uniprot or None,
        "key": protein.key,
        "species": protein.organism or None,
        "taxon": str(protein.taxon) if protein.taxon else None,
        "species_stated": mention.is_species_stated,
        "human_orthologue": protein.orthologue or None,
    }
