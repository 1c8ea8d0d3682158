"""Compiles the lexicon: the sources' names, and how unlabelled abstracts use them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from extraction.proteins.genes import Source, index_keys
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.index import Entry, Index, Kind
from extraction.proteins.layers import spelling_of
from extraction.proteins.lexicon import Lexicon, Sense, organism_entry, protein_entries
from extraction.proteins.organisms import BY_TAXON, HUMAN, Organism
from extraction.proteins.topics import name_stems
from extraction.text.tokens import distinct_words
from extraction.training.lexicon import usage
from extraction.training.lexicon.genes import BundledGenes, swissprot_entries
from extraction.training.lexicon.others import non_protein_names, other_things
from extraction.training.lexicon.sources import Name, Sources
from extraction.training.lexicon.usage import Abstract
from extraction.training.lexicon.viruses import viral_genes
from extraction.training.lexicon.wheels import Wheels
from extraction.training.unlabelled import unlabelled_records

_OF_HGNC = Source.SYMBOL | Source.NAME | Source.ALIAS | Source.PREVIOUS
_LOOSE = Source.MESH | Source.DESIGNATION | Source.GO
# The codes of clones, transcripts and annotation pipelines, by which no paper calls a protein.
_CODE = re.compile(
    r"(LOC|MGC|FLJ|DKFZ[pP]|IMAGE:?|RGD|ECK|JW|Gm|[A-Z]{1,2})\d{5,}.*|(ECK|JW|Gm|NEST:|bA|dJ)\d{3,}.*"
    r"|.*(Rik|-P[A-Z])|(Dmel|DMEL|anon-|BcDNA|EST|EG|BG|CT|wu|zgc|si|im|sb|id|etID)[\\_:\d-].*"
    r"|f[a-z]\d\d[a-h]\d+|.*(uncharacterized|hypothetical|epididymis).*|.*[\\:].*|l\(\d\).*"
)
_LONGEST_KEY, _SHORT_KEY = 60, 9
_MOST_SHARING = 8  # a name of more genes in one organism describes them


@dataclass(slots=True)
class _Naming:
    sources: int = 0
    spellings: set[str] = field(default_factory=set)


Names = dict[str, dict[Protein, _Naming]]


def compile_lexicon(data: Path, work: Path, out: Path) -> None:
    wheels, swissprot = Wheels(work), swissprot_entries(data / "genes")
    pools = BundledGenes(data / "genes", wheels, swissprot).pools
    genes = {organism: [*pool.genes.values()] for organism, pool in pools.items()}
    genes |= viral_genes(data / "genes", swissprot)
    sources, all_genes = Sources(wheels, genes), [*chain(*genes.values())]
    own_names = (
        (name, source, gene.protein) for gene in all_genes for name, source in gene.names()
    )
    names, stems = _indexed(chain(own_names, sources.other_names()))
    records = [(pmid, " ".join(paragraphs)) for pmid, paragraphs in unlabelled_records(data)]
    proteins = [*(gene.protein for gene in all_genes), *sources.families]
    entries = [
        *(entry for protein in proteins for entry in protein_entries(protein)),
        *(entry for protein in proteins for entry in _word_entries(protein)),
        *map(organism_entry, _unmistakable(sources.latin_organisms(), records, names)),
    ]
    plain = Lexicon([Index.of(chain(entries, _name_entries(names, Counter(), Counter())))])
    abstracts = [Abstract.of(pmid, text, plain) for pmid, text in records]
    counts = usage.abbreviation_counts(abstracts, plain, other_things(wheels))
    entries += ((Kind.ABBREVIATION, short, *both) for short, both in counts.items())
    others = {*map(name_key.__wrapped__, non_protein_names(wheels))} - names.keys()
    entries += ((Kind.NOT_PROTEIN, key) for key in others)
    entries += _used(names, stems, abstracts, usage.recorded_proteins(data, plain), plain)
    Index.of(entries).save(out / "lexicon.trie")


def _indexed(listed: Iterable[Name]) -> tuple[Names, dict[str, set[str]]]:
    """The names by their keys, and the stems of each human protein's names."""
    names: Names = defaultdict(lambda: defaultdict(_Naming))
    stems: dict[str, set[str]] = defaultdict(set)
    for name, source, protein in listed:
        if source is not Source.SYMBOL and _CODE.fullmatch(name):
            continue
        is_human = protein.taxon in (0, HUMAN.taxon)
        if is_human:
            stems[protein.key] |= name_stems(name)
        for key in index_keys(name):
            is_usual = source & _OF_HGNC or protein.is_family or name.count(" ") < 4
            if len(key) > _LONGEST_KEY or (key[0] == "~" and not (is_human and is_usual)):
                continue
            # MeSH lists a family's members among its names.
            if source is Source.MESH and protein.is_family:
                rivals = names.get(key, {}).items()
                if any(own.sources & _OF_HGNC for one, own in rivals if one.taxon == HUMAN.taxon):
                    continue
            names[key][protein].sources |= source
            names[key][protein].spellings.update(spelling_of(name, protein) * (key[0] != "~"))
    return {key: kept for key, own in names.items() if (kept := _needed(key, own))}, stems


def _needed(key: str, senses: dict[Protein, _Naming]) -> dict[Protein, _Naming]:
    """A vertebrate's gene is found by its human orthologue's names anyway."""
    keys, sharing = {one.key for one in senses}, Counter(one.taxon for one in senses)

    def is_needed(protein: Protein, naming: _Naming) -> bool:
        if naming.sources & (Source.SYMBOL | Source.FAMILY_SYMBOL | Source.FAMPLEX):
            return True
        if sharing[protein.taxon] > _MOST_SHARING and (len(key) > _SHORT_KEY or not protein.taxon):
            return False
        if len(key) > _SHORT_KEY and protein.orthologue and BY_TAXON[protein.taxon].is_vertebrate:
            return protein.orthologue not in keys and BY_TAXON[protein.taxon].group == "mammal"
        return True

    return {protein: own for protein, own in senses.items() if is_needed(protein, own)}


def _word_entries(protein: Protein) -> Iterator[Entry]:
    if protein.taxon in (0, HUMAN.taxon):
        words = distinct_words((protein.name if protein.taxon else protein.symbol).lower())
        yield from ((Kind.WORD, word, protein.key) for word in words if len(word) > 2)


def _unmistakable(
    organisms: Iterable[Organism], records: list[tuple[str, str]], names: Names
) -> Iterator[Organism]:
    """Some genera are also ordinary words, or genes: Lens, Vinca, Hydra."""
    words = Counter(word for _, text in records for word in distinct_words(text))
    for organism in organisms:
        lower = organism.name.lower()
        if " " in lower or (words[lower] <= words[organism.name] and lower not in names):
            yield organism


def _used(
    names: Names,
    stems: dict[str, set[str]],
    abstracts: list[Abstract],
    recorded: dict[str, set[str]],
    plain: Lexicon,
) -> Iterator[Entry]:
    mammals = [one for one in abstracts if one.could_be_of_mammals]
    for key, defined in usage.defined_names(mammals, _meanings(names, ~_LOOSE | Source.MESH)):
        if protein := plain.protein(defined):
            names.setdefault(key, {}).setdefault(protein, _Naming()).sources |= Source.DEFINED
    meanings = _meanings(names, ~0)
    counts = usage.usage_beside(mammals, meanings)
    on_organism = Counter(
        (k, one.organism.taxon) for one in abstracts if one.organism for k in one.keys
    )
    for key, senses in names.items():
        others = (one for one in senses if one.taxon not in (0, HUMAN.taxon))
        counts.update({(key, one.key): on_organism[key, one.taxon] for one in others if one.key})
    curated: Counter[tuple[str, str]] = Counter()
    named = []
    for abstract in mammals:
        own = recorded.get(abstract.pmid, set())
        meant = {(key, one) for key in abstract.keys for one in own & meanings.get(key, set())}
        curated.update(meant)
        named.append(
            (abstract, usage.surely_named(abstract.keys, meanings) | {p for _, p in meant})
        )
    yield from _name_entries(names, counts, curated)
    fame, topics = Counter(key for _, keys in named for key in keys), usage.topics(named)
    for key, own in stems.items():
        yield Kind.PROFILE, key, fame[key], " ".join(topics.get(key, ())), " ".join(sorted(own))


def _meanings(names: Names, sources: int) -> dict[str, set[str]]:
    """Among human proteins and families."""
    meanings = {
        key: {
            p.key
            for p, own in senses.items()
            if p.taxon in (0, HUMAN.taxon) and own.sources & sources
        }
        for key, senses in names.items()
    }
    return {key: own for key, own in meanings.items() if own}


def _name_entries(
    names: Names, counts: Counter[tuple[str, str]], curated: Counter[tuple[str, str]]
) -> Iterator[Entry]:
    for key, senses in names.items():
        for protein, naming in senses.items():
            both = key, protein.key
            # Spelling only has to tell rivals apart.
            spellings = tuple(sorted(naming.spellings)) if len(senses) > 1 else ()
            sense = Sense(protein.key, protein.taxon, naming.sources, counts[both], curated[both])
            yield sense._replace(spellings=spellings).entry(key)
