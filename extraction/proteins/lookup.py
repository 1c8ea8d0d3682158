"""Finds the protein that a curator means by an accession, or by a change of organism."""

import re

from extraction.errors import UserError
from extraction.proteins.databases import DATABASES
from extraction.proteins.genes import Source
from extraction.proteins.identity import NCBI_GENE, UNIPROT, Protein, unidentified
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.matches import matches
from extraction.proteins.organisms import HUMAN, Organism
from extraction.proteins.variants import without_organism

_PREFIXED = re.compile(r"(?:(?P<database>[A-Za-z][A-Za-z /]*?) ?: ?)*(?P<identifier>[^\s:]+)")
_PREFIXES = {
    **{name.lower(): key for key, one in DATABASES.items() for name in (key, one.label, one.mitab)},
    **dict.fromkeys(("geneid", "gene id", "gene", "entrez", "ncbi"), "NCBIGene"),
}
_ISOFORM = re.compile(r"-\d+$")


def with_accession(lexicon: Lexicon, typed: str) -> list[Protein]:
    """By UniProt accession, NCBI Gene ID or an organism database's ID, with or without its prefix.

    There are several where genes share one product, as those of the histones do.
    """
    prefix, identifier = _parsed(typed)
    if prefix in ("", "UniProt", "NCBIGene"):
        accession = _ISOFORM.sub("", identifier.upper())
        if found := lexicon.with_accession(accession):
            return found
    # A bare number is a Gene ID, and a bare word no family's.
    bare = [] if identifier.isdigit() else [one for one in DATABASES if one != "FPLX"]
    spellings = identifier, identifier.upper()
    keys = (f"{one}:{spelt}" for one in ([prefix] if prefix else bare) for spelt in spellings)
    return list(dict.fromkeys(filter(None, map(lexicon.protein, keys))))


def typed_protein(lexicon: Lexicon, typed: str, name: str, organism: Organism) -> Protein:
    """One that the lexicon lacks is called `name`, and taken to be of `organism`."""
    if found := with_accession(lexicon, typed):
        named = {one.key for one in lexicon.with_symbol(name, organism.taxon)}
        return max(found, key=lambda one: one.key in named)
    prefix, identifier = _parsed(typed)
    accession, symbol = _ISOFORM.sub("", identifier.upper()), " ".join(name.split())
    own = organism.name, organism.taxon
    if prefix in ("", "UniProt") and UNIPROT.fullmatch(accession):
        return Protein(f"UniProt:{accession}", symbol, "", "", accession, *own)
    if prefix in ("", "NCBIGene") and NCBI_GENE.fullmatch(identifier):
        return Protein(f"NCBIGene:{identifier}", symbol, "", identifier, "", *own)
    raise UserError(f"“{typed[:40]}” is neither a UniProt accession nor an NCBI Gene ID.")


def in_organism(lexicon: Lexicon, name: str, key: str, organism: Organism) -> Protein:
    """What `name`, so far taken for the protein with this key, means in another organism."""
    protein = lexicon.protein(key)
    if protein and protein.taxon == organism.taxon:
        return protein
    found = matches(name, organism, lexicon)
    senses = [sense for match in found for sense in match.senses if sense.taxon]
    named = list(dict.fromkeys(lexicon.meant(senses)))
    if protein and protein.is_family and (organism.is_vertebrate or len(named) != 1):
        return protein
    kin = orthologues(lexicon, protein, organism) if protein else []
    official = lexicon.meant(one for one in senses if one.sources & Source.SYMBOL)
    # Only vertebrates' genes are so alike that an orthologue counts for more than a name.
    are_alike = protein and organism.is_vertebrate and _is_vertebrates(protein, lexicon)
    both = [one for one in named if one in kin]
    for options in (both, kin if are_alike else [], official, named, [] if named else kin):
        if len(options) == 1:
            return options[0]
    return unidentified(without_organism(name), organism)


def orthologues(lexicon: Lexicon, protein: Protein, organism: Organism) -> list[Protein]:
    """By way of the human one. Of several, one with the same symbol stands alone."""
    human = protein.key if protein.taxon == HUMAN.taxon else protein.orthologue
    keys = [human] if organism == HUMAN else lexicon.counterparts(human, organism.taxon)
    found = list(filter(None, map(lexicon.protein, keys)))
    return [one for one in found if one.symbol.upper() == protein.symbol.upper()] or found


def _is_vertebrates(protein: Protein, lexicon: Lexicon) -> bool:
    return bool(protein.taxon) and lexicon.organism(protein.taxon).is_vertebrate


def _parsed(typed: str) -> tuple[str, str]:
    """The prefix of its key, if it names a database, and the rest."""
    if not (match := _PREFIXED.fullmatch(typed.strip()[:100])):
        return "", ""
    database = (match["database"] or "").lower()
    return _PREFIXES.get(database, database), match["identifier"]
