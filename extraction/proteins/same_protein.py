"""Gives one protein one key within a paper, where the lexicon does not know all its names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from extraction.proteins.identity import Protein, name_key
from extraction.proteins.names import Spelt
from extraction.proteins.variants import without_organism

_MEMBER = re.compile(r"(?<=\D)\d{1,2}$|[a-gz]$")  # at the end of a name's key
_OF_FAMILY = re.compile(r"\)?[ -](family|superfamily|subfamily|like|isoforms|proteins|members)")


def unified(
    text: str, names: Sequence[Spelt], proteins: Sequence[Protein]
) -> dict[Protein, Protein]:
    """For those of the names' proteins that are really another: that other."""
    mentions = list(zip(names, proteins, strict=True))
    same = dict(_shortened(text, mentions)) | dict(_aliases(text, mentions))
    return {one: same.get(other, other) for one, other in same.items() if same.get(other) != one}


def _aliases(text: str, mentions: list[tuple[Spelt, Protein]]) -> Iterator[tuple[Protein, Protein]]:
    """ "MDM2 (Hdm2a)": an unknown name means the one beside it."""
    for (before, first), (after, second) in pairwise(mentions):
        is_one_organism = first.taxon == second.taxon or not (first.taxon and second.taxon)
        if first != second and is_one_organism and after.is_in_brackets_after(before, text):
            if not second.is_identified:
                yield second, first
            elif not first.is_identified:
                yield first, second


def _shortened(
    text: str, mentions: list[tuple[Spelt, Protein]]
) -> Iterator[tuple[Protein, Protein]]:
    """ "The PDGF receptor", where "PDGF receptor beta" is the only one that the paper has."""
    members = defaultdict(set)
    spellings = defaultdict(set)
    for name, protein in mentions:
        key = name_key(without_organism(name.name))
        if _MEMBER.search(key):
            members[_MEMBER.sub("", key)].add(protein)
        if protein.is_family or not protein.is_identified:
            is_several = name.name.endswith("s") or _OF_FAMILY.match(text, name.span.end)
            spellings[protein].add(None if is_several else key)
    for protein, keys in spellings.items():
        meant = {one for key in keys if key and len(key) > 2 for one in members[key]} - {protein}
        if None not in keys and len(meant) == 1 and (member := meant.pop()).is_identified:
            if not member.is_family and protein.taxon in (0, member.taxon):
                yield protein, member
