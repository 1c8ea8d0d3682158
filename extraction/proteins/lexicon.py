"""Genes and families by any usual name: the bundled ones, and those of tables loaded on top."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntFlag, auto
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from extraction.bundled import BUNDLED
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.organisms import HUMAN, MOUSE, ORGANISMS, RAT, Group, organism_of
from extraction.proteins.variants import unordered_key

RODENTS = {MOUSE.taxon: MOUSE, RAT.taxon: RAT}


class Source(IntFlag):
    """Who gives a protein a name."""

    SYMBOL = auto()
    NAME = auto()
    ALIAS = auto()
    PREVIOUS = auto()
    FAMPLEX = auto()
    FAMILY_SYMBOL = auto()
    MESH = auto()
    RODENT = auto()
    DEFINED = auto()  # by abstracts, as "long form (SHORT)"


_LOOSE_SOURCES = int(Source.MESH | Source.RODENT | Source.DEFINED)


class Sense(NamedTuple):
    """One thing that a name can mean."""

    protein: Protein
    sources: int
    usage: int = 0  # abstracts in which the name stands beside another name of this protein


class Gene(NamedTuple):
    """A row of a gene table."""

    protein: Protein
    aliases: Sequence[str] = ()
    previous: Sequence[str] = ()

    def spellings(self) -> Iterator[tuple[str, Source]]:
        names = (
            (Source.SYMBOL, [self.protein.symbol]),
            (Source.NAME, [self.protein.name, self.protein.name.partition(" (")[0]]),
            (Source.ALIAS, self.aliases),
            (Source.PREVIOUS, self.previous),
        )
        for source, listed in names:
            yield from ((key, source) for name in listed for key in index_keys(name))


class Compiled(TypedDict):
    """The bundled file. Strings in place of small lists halve its memory."""

    proteins: list[list[str]]  # key, symbol, name, NCBI Gene, UniProt
    names: dict[str, str]  # by key: "index,sources,usage" for each sense
    fame: dict[str, int]  # by protein: the abstracts that name it beyond doubt
    topics: dict[str, str]  # by protein: words that are typical of those abstracts
    rodents: dict[str, list[str]]  # by "taxon human-key": the orthologue's key and symbol
    foreign: dict[str, str]  # by group: the keys of its gene symbols
    not_proteins: str  # the keys of RNA genes and of chemicals
    marks: dict[str, str]  # the keys of proteins and of families that the tagger is told of


def index_keys(name: str) -> list[str]:
    keys = name_key(name), unordered_key(name)
    return [key for key in keys if len(key) > 1 and not key.isdigit()]


class Lexicon:
    def __init__(self, compiled: Compiled, tables: Iterable[Gene] = ()) -> None:
        self.compiled = compiled
        self._bundled = [_bundled_protein(*fields) for fields in compiled["proteins"]]
        self._by_key = {protein.key: protein for protein in self._bundled}
        self._loaded: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
        organisms = {}
        for gene in tables:
            protein = self._by_key[gene.protein.key] = gene.protein
            organisms[protein.taxon] = protein.organism
            for key, source in gene.spellings():
                senses = self._loaded[protein.taxon, key]
                senses[protein.key] = senses.get(protein.key, 0) | source
        self._loaded_taxa = tuple(organisms)
        loaded = (organism_of(name, taxon) for taxon, name in organisms.items())
        self.organisms = tuple(dict.fromkeys([*ORGANISMS, *loaded]))
        self.senses = lru_cache(maxsize=100_000)(self._senses)

    def protein(self, key: str) -> Protein | None:
        if key.startswith(("MGI:", "RGD:")) and key in self._rodent_keys:
            taxon, human = self._rodent_keys[key].split()
            return self.orthologue(self._by_key[human], int(taxon))
        return self._by_key.get(key)

    def fame(self, protein: Protein) -> int:
        return self.compiled["fame"].get(protein.key, 0)

    def topic(self, protein: Protein) -> list[str]:
        return self.compiled["topics"].get(protein.key, "").split()

    def orthologue(self, human: Protein, taxon: int) -> Protein | None:
        """The mouse's or rat's counterpart."""
        if not (found := self.compiled["rodents"].get(f"{taxon} {human.key}")):
            return None
        key, symbol = found
        organism = RODENTS[taxon].name
        return Protein(key, symbol, human.name, "", "", organism, taxon, orthologue=human.key)

    def listed_senses(self, key: str) -> list[Sense]:
        """Those that HGNC, FamPlex or a loaded table gives."""
        return [sense for sense in self.senses(key) if sense.sources & ~_LOOSE_SOURCES]

    def is_distinctive(self, key: str, letters: int = 4) -> bool:
        """A gene's symbol, or a long enough name of one thing only."""
        senses = self.listed_senses(key)
        is_symbol = any(name_key(sense.protein.symbol) == key for sense in senses)
        return is_symbol or (len(senses) == 1 and len(key) >= letters)

    def is_symbol_in(self, group: Group, key: str) -> bool:
        return key in self._foreign.get(group, ())

    def with_ncbi_gene(self, identifier: str) -> Protein | None:
        return self._by_ncbi_gene.get(identifier)

    def in_any_organism(self, key: str) -> list[Protein]:
        """All that a name can mean, the likeliest first."""
        senses = sorted(
            self.senses(key),
            key=lambda one: (not one.sources & Source.SYMBOL, -one.usage, -self.fame(one.protein)),
        )
        human = [sense.protein for sense in senses]
        rodent = [self.orthologue(protein, taxon) for protein in human for taxon in RODENTS]
        loaded = [one.protein for taxon in self._loaded_taxa for one in self.senses(key, taxon)]
        return list(dict.fromkeys([*human, *filter(None, rodent), *loaded]))

    def _senses(self, key: str, taxon: int = HUMAN.taxon) -> tuple[Sense, ...]:
        senses = {}
        for packed in self.compiled["names"].get(key, "").split() if taxon == HUMAN.taxon else ():
            index, sources, usage = map(int, packed.split(","))
            protein = self._by_key[self._bundled[index].key]
            if sources & Source.SYMBOL and key not in index_keys(protein.symbol):
                sources ^= Source.SYMBOL | Source.PREVIOUS  # a loaded table has renamed it
            senses[protein.key] = Sense(protein, sources, usage)
        for protein_key, sources in self._loaded.get((taxon, key), {}).items():
            known = senses.get(protein_key) or Sense(self._by_key[protein_key], 0)
            senses[protein_key] = known._replace(sources=known.sources | sources)
        return tuple(senses.values())

    @cached_property
    def descriptions(self) -> list[tuple[str, Protein]]:
        return [(f"{one.symbol} {one.name}".lower(), one) for one in self._by_key.values()]

    @cached_property
    def not_proteins(self) -> frozenset[str]:
        return frozenset(self.compiled["not_proteins"].split())

    @cached_property
    def _rodent_keys(self) -> dict[str, str]:
        return {key: place for place, (key, _) in self.compiled["rodents"].items()}

    @cached_property
    def _foreign(self) -> dict[str, frozenset[str]]:
        return {group: frozenset(keys.split()) for group, keys in self.compiled["foreign"].items()}

    @cached_property
    def _by_ncbi_gene(self) -> dict[str, Protein]:
        return {one.ncbi_gene: one for one in self._by_key.values() if one.ncbi_gene}


def _bundled_protein(key: str, symbol: str, name: str, ncbi_gene: str, uniprot: str) -> Protein:
    protein = Protein(key, symbol, name, ncbi_gene, uniprot)
    return replace(protein, organism="", taxon=0) if protein.is_family else protein


def save_lexicon(compiled: Compiled, path: Path) -> None:
    path.write_bytes(gzip.compress(json.dumps(compiled, sort_keys=True).encode(), mtime=0))


@cache
def load_lexicon(path: Path = BUNDLED / "lexicon.json.gz") -> Lexicon:
    return Lexicon(json.loads(gzip.decompress(path.read_bytes())))
