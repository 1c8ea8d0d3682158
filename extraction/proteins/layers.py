"""Compiles a table of genes into a layer, to be laid on a lexicon or saved for that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain

from extraction.proteins.genes import Gene, GenePool, Source, could_be_same, index_keys
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.index import Entry, Index, Kind
from extraction.proteins.lexicon import Lexicon, Sense, organism_entry, protein_entries
from extraction.proteins.organisms import HUMAN, organism_of
from extraction.text.spelling import plain_spelling

_LONGEST_SPELT = 9  # longer names differ in more than case and hyphens


def compile_layer(genes: Iterable[Gene], below: Lexicon, keys: Mapping[str, str] = {}) -> Index:
    """Genes that `below` has keep their keys, and whatever identifiers the table lacks.

    `keys`, by symbol, are in use already. They take the place of any others.
    """
    pools: dict[int, GenePool] = defaultdict(GenePool)
    replaced: list[Entry] = []
    for gene in genes:
        protein = _refreshed(gene.protein, below)
        if (key := keys.get(gene.protein.symbol, protein.key)) != protein.key:
            replaced.append((Kind.REPLACED, protein.key, key))
        pools[protein.taxon].add(gene._replace(protein=replace(protein, key=key)))
    return Index.of(chain(replaced, *(_entries(pool, below) for pool in pools.values())))


def spelling_of(name: str, protein: Protein) -> list[str]:
    """What `Sense.spellings` keeps of a name."""
    is_kept = len(name_key(name)) <= _LONGEST_SPELT and name != protein.symbol and "|" not in name
    return [" ".join(plain_spelling(name).split())] if is_kept else []


def _entries(pool: GenePool, below: Lexicon) -> Iterator[Entry]:
    first = next(iter(pool.genes.values())).protein
    yield organism_entry(organism_of(first.organism, first.taxon, below.all_organisms.values()))
    for gene in pool.genes.values():
        protein = gene.protein
        yield from protein_entries(protein)
        sources: dict[str, int] = defaultdict(int)
        spellings: dict[str, set[str]] = defaultdict(set)
        for name, source in gene.names():
            for key in index_keys(name):
                sources[key] |= source
                spellings[key].update(spelling_of(name, protein))
        for key, bits in sources.items():
            spelt = tuple(sorted(spellings[key]))
            yield Sense(protein.key, protein.taxon, bits, spellings=spelt).entry(key)


def _refreshed(new: Protein, below: Lexicon) -> Protein:
    if not (old := _known(new, below)):
        return replace(new, orthologue=new.orthologue or _namesake(new, below))
    # UniProt lists fragments and predictions too, and does not name genes.
    first, second = (old, new) if _is_from_uniprot(new) else (new, old)
    return replace(Gene(first).joined(Gene(second)).protein, key=old.key)


def _is_from_uniprot(protein: Protein) -> bool:
    return protein.key.startswith("UniProt:")


def _known(new: Protein, below: Lexicon) -> Protein | None:
    found = [
        *filter(None, [below.protein(new.key)]),
        *below.with_accession(new.ncbi_gene),
        *below.with_accession(new.uniprot),
        *below.with_symbol(new.symbol, new.taxon),
    ]
    return next((old for old in found if old.taxon == new.taxon and could_be_same(old, new)), None)


def _namesake(protein: Protein, lexicon: Lexicon) -> str:
    """Vertebrates' genes are named after their human orthologues."""
    organism = lexicon.all_organisms.get(protein.taxon)
    if not organism or not organism.is_vertebrate or organism == HUMAN:
        return ""
    senses = lexicon.listed_senses(name_key(protein.symbol))
    return next((one.key for one in senses if one.taxon and one.sources & Source.SYMBOL), "")
