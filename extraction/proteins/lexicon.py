"""Proteins by any usual name or accession: the bundled ones, and those of tables laid on top."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from extraction.bundled import BUNDLED
from extraction.proteins.genes import Source, index_keys
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.index import Entry, Index, Kind
from extraction.proteins.organisms import (
    BY_TAXON,
    HUMAN,
    ORGANISMS,
    Group,
    Organism,
    latin_organism,
)

_LOOSE_SOURCES = int(Source.MESH | Source.DEFINED | Source.DESIGNATION)
_CACHED = 16_000


class Sense(NamedTuple):
    """One thing that a name can mean."""

    key: str  # the protein's; empty if only MeSH knows that the organism has one of this name
    taxon: int  # 0 for a family
    sources: int
    # For a human gene, abstracts that have the name beside another of its names. For any other,
    # abstracts on its organism that have the name.
    usage: int = 0
    curated: int = 0  # abstracts with the name, for which databases record this protein
    spellings: tuple[str, ...] = ()  # of a short name, other than the symbol

    def entry(self, name: str) -> Entry:
        spelt, counts = "|".join(self.spellings), (self.usage or "", self.curated or "")
        return Kind.NAME, name, spelt, *counts, int(self.sources), self.taxon, self.key


class Profile(NamedTuple):
    """How abstracts speak of a human protein."""

    fame: int = 0  # those that name it beyond doubt
    topic: frozenset[str] = frozenset()  # stems that are typical of them
    stems: frozenset[str] = frozenset()  # of all its long names


class Lexicon:
    def __init__(self, layers: Sequence[Index]) -> None:
        """The bundled layer comes first. A later one adds names, and has the last word on genes."""
        self.layers = tuple(layers)
        replaced = (row for layer in self.layers[1:] for row in layer.starting(Kind.REPLACED))
        self._keys = {row[0]: row[1] for row in replaced}
        self.protein = lru_cache(_CACHED)(self._protein)
        self.senses = lru_cache(_CACHED)(self._senses)
        self.profile = lru_cache(_CACHED // 4)(self._profile)

    def with_layers(self, layers: Iterable[Index]) -> "Lexicon":
        return Lexicon([*self.layers, *layers])

    @cached_property
    def organisms(self) -> tuple[Organism, ...]:
        """Those to offer a curator: the usual ones, and those of loaded tables."""
        return tuple(dict.fromkeys([*ORGANISMS, *self._organisms(self.layers[1:])]))

    @cached_property
    def all_organisms(self) -> dict[int, Organism]:
        """By taxon, with some thousands that are known by their Latin names alone."""
        return {one.taxon: one for one in self._organisms(self.layers)} | BY_TAXON

    @cached_property
    def loaded_taxa(self) -> frozenset[int]:
        return frozenset(one.taxon for one in self._organisms(self.layers[1:]))

    def organism(self, taxon: int) -> Organism:
        return BY_TAXON.get(taxon) or self.all_organisms[taxon]

    def starts_name(self, key: str) -> bool:
        return any(layer.has_start(Kind.NAME, key) for layer in self.layers)

    def with_accession(self, accession: str) -> list[Protein]:
        """By UniProt accession or NCBI Gene ID. Several where genes share a product."""
        keys = sorted(
            {self._keys.get(key, key) for (key,) in self._rows(Kind.ACCESSION, accession)}
        )
        return list(filter(None, map(self.protein, keys)))

    def with_ncbi_gene(self, identifier: str) -> Protein | None:
        return next(iter(self.with_accession(identifier)), None) if identifier.isdigit() else None

    def with_symbol(self, symbol: str, taxon: int) -> list[Protein]:
        """In any case, unless one is spelt just so."""
        senses = [one for one in self.senses(name_key(symbol)) if one.taxon == taxon]
        alike = [one for one in self.meant(senses) if one.symbol.lower() == symbol.lower()]
        return [one for one in alike if one.symbol == symbol] or alike

    def meant(self, senses: Iterable[Sense]) -> list[Protein]:
        return [protein for sense in senses if (protein := self.protein(sense.key))]

    def counterparts(self, human_key: str, taxon: int) -> list[str]:
        """The keys of a human protein's orthologues."""
        rows = self._rows(Kind.COUNTERPART, human_key)
        return sorted({self._keys.get(key, key) for own, key in rows if int(own) == taxon})

    def listed_senses(self, key: str) -> list[Sense]:
        """Those of human genes and of families that a naming authority gives."""
        senses = (one for one in self.senses(key) if one.taxon in (0, HUMAN.taxon))
        return [sense for sense in senses if sense.sources & ~_LOOSE_SOURCES]

    def is_distinctive(self, key: str, letters: int = 4) -> bool:
        """A human gene's symbol, or a long enough name of one thing only."""
        senses = self.listed_senses(key)
        is_symbol = any(one.sources & (Source.SYMBOL | Source.FAMILY_SYMBOL) for one in senses)
        return is_symbol or (len(senses) == 1 and len(key) >= letters)

    def is_something_else(self, key: str) -> bool:
        """The name of an RNA or of a small molecule, and of no protein."""
        return bool(self.layers[0].rows(Kind.NOT_PROTEIN, key)) and not self.senses(key)

    def genes_with_word(self, word: str) -> int:
        """How many human genes have it in their name."""
        return len(self.layers[0].rows(Kind.WORD, word))

    def definitions(self, spelling: str) -> tuple[int, int]:
        """How many abstracts define this abbreviation as a protein, and as something else."""
        for proteins, others in self.layers[0].rows(Kind.ABBREVIATION, spelling):
            return int(proteins), int(others)
        return 0, 0

    def in_any_organism(self, key: str) -> list[Protein]:
        """All that a name can mean, the likeliest first: human genes, then their orthologues."""
        senses = sorted(
            self.senses(key),
            key=lambda one: (
                not one.sources & Source.SYMBOL,
                -one.usage,
                -self.profile(one.key).fame,
            ),
        )
        human = [one.key for one in senses if one.taxon in (0, HUMAN.taxon)]
        rows = (row for key in human for row in self._rows(Kind.COUNTERPART, key))
        kin = [(int(taxon), key) for taxon, key in rows if self.organism(int(taxon)).is_vertebrate]
        order = {organism.taxon: place for place, organism in enumerate(self.organisms)}
        others = [*((one.taxon, one.key) for one in senses), *kin]
        keys = [*human, *(key for _, key in sorted(others, key=lambda one: order.get(one[0], 0)))]
        return list(filter(None, map(self.protein, dict.fromkeys(keys))))

    def proteins(self, start: str = "") -> Iterator[Protein]:
        """All whose key starts so."""
        rows = (row for layer in self.layers for row in layer.starting(Kind.PROTEIN, start))
        return filter(None, map(self._protein, sorted({key for key, *_ in rows})))

    def _rows(self, kind: Kind, key: str) -> list[list[str]]:
        return [row for layer in self.layers for row in layer.rows(kind, key)]

    def _protein(self, key: str) -> Protein | None:
        key = self._keys.get(key, key)
        if not (rows := self._rows(Kind.PROTEIN, key)):
            return None
        symbol, ncbi_gene, uniprot, orthologue, name, number = rows[-1]
        organism = self.organism(taxon).name if (taxon := int(number)) else ""
        return Protein(key, symbol, name, ncbi_gene, uniprot, organism, taxon, orthologue)

    def _senses(self, name: str) -> tuple[Sense, ...]:
        senses: dict[tuple[str, str], Sense] = {}
        for spelt, usage, curated, sources, taxon, key in self._rows(Kind.NAME, name):
            key, spellings = self._keys.get(key, key), tuple(spelt.split("|")) if spelt else ()
            sense = Sense(
                key, int(taxon), int(sources), int(usage or 0), int(curated or 0), spellings
            )
            if known := senses.get((key, taxon)):
                sources_now, spellings = known.sources | sense.sources, known.spellings + spellings
                sense = known._replace(sources=sources_now, spellings=spellings)
            is_loaded = sense.taxon in self.loaded_taxa
            senses[key, taxon] = self._renamed(sense, name) if is_loaded else sense
        return tuple(sorted(senses.values()))

    def _renamed(self, sense: Sense, name: str) -> Sense:
        """A loaded table may have given the gene another symbol."""
        protein = self.protein(sense.key) if sense.sources & Source.SYMBOL else None
        if protein and name not in index_keys(protein.symbol):
            return sense._replace(sources=int(sense.sources & ~Source.SYMBOL | Source.PREVIOUS))
        return sense

    def _profile(self, key: str) -> Profile:
        for fame, topic, stems in self.layers[0].rows(Kind.PROFILE, key):
            return Profile(int(fame), frozenset(topic.split()), frozenset(stems.split()))
        return Profile()

    def _organisms(self, layers: Sequence[Index]) -> Iterator[Organism]:
        for layer in layers:
            for taxon, name, group, wider in layer.starting(Kind.ORGANISM):
                known = BY_TAXON.get(int(taxon))
                yield known or latin_organism(name, int(taxon), Group(group), int(wider))


def protein_entries(protein: Protein) -> Iterator[Entry]:
    identifiers = protein.ncbi_gene, protein.uniprot, protein.orthologue
    yield Kind.PROTEIN, protein.key, protein.symbol, *identifiers, protein.name, protein.taxon
    for accession in filter(None, (protein.ncbi_gene, protein.uniprot)):
        yield Kind.ACCESSION, accession, protein.key
    if protein.orthologue:
        yield Kind.COUNTERPART, protein.orthologue, protein.taxon, protein.key


def organism_entry(organism: Organism) -> Entry:
    return Kind.ORGANISM, str(organism.taxon), organism.name, organism.group, organism.wider


@cache
def load_lexicon(path: Path = BUNDLED / "lexicon.trie") -> Lexicon:
    return Lexicon([Index.open(path)])
