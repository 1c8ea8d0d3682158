"""Finds proteins for a curator who types a name, part of one, or an identifier."""

from collections.abc import Iterator
from itertools import islice

from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.variants import variants


def search_lexicon(lexicon: Lexicon, query: str, most: int = 12) -> list[Protein]:
    found: dict[Protein, None] = {}
    for protein in islice(_in_order(lexicon, query.strip()), 10 * most):
        found[protein] = None
    return list(found)[:most]


def _in_order(lexicon: Lexicon, query: str) -> Iterator[Protein]:
    if by_identifier := lexicon.protein(query.upper()) or lexicon.with_ncbi_gene(query):
        yield by_identifier
    for _, key in variants(query):
        yield from lexicon.in_any_organism(key)
    if len(query) > 1:
        lower, upper = query.lower(), query.upper()
        partly = [
            protein
            for text, protein in lexicon.descriptions
            if lower in text or protein.uniprot == upper
        ]
        yield from sorted(
            partly, key=lambda one: (not one.symbol.upper().startswith(upper), -lexicon.fame(one))
        )
