"""The organisms that abstracts name, and the words that name them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from extraction.errors import UserError
from extraction.proteins.lists import items, read_list


class Group(StrEnum):
    """Organisms whose genes are named alike."""

    MAMMAL = "mammal"
    VERTEBRATE = "vertebrate"
    FUNGUS = "fungus"
    INSECT = "insect"
    WORM = "worm"
    PLANT = "plant"
    BACTERIUM = "bacterium"
    VIRUS = "virus"
    OTHER = "other"


@dataclass(frozen=True, slots=True, eq=False)
class Organism:
    """Equal if their taxa are. lists/organisms.tsv explains the fields."""

    name: str
    taxon: int  # in NCBI Taxonomy
    group: Group
    words: tuple[str, ...] = field(default=(), repr=False)
    wider: int = 0
    is_usual: bool = False
    material: tuple[str, ...] = field(default=(), repr=False)
    prefixes: tuple[str, ...] = field(default=(), repr=False)
    journals: tuple[str, ...] = field(default=(), repr=False)
    strains: tuple[int, ...] = field(default=(), repr=False)
    swissprot: tuple[str, ...] = field(default=(), repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Organism) and self.taxon == other.taxon

    def __hash__(self) -> int:
        return self.taxon

    @property
    def can_infect(self) -> bool:
        return self.group in (Group.VIRUS, Group.BACTERIUM, Group.FUNGUS, Group.OTHER)

    @property
    def is_vertebrate(self) -> bool:
        return self.group in (Group.MAMMAL, Group.VERTEBRATE)


ORGANISMS = tuple(
    Organism(
        name=row["name"],
        taxon=int(row["taxon"]),
        group=Group(row["group"]),
        words=items(row["words"]),
        wider=int(row["wider"].removesuffix(" usual") or 0),
        is_usual=row["wider"].endswith(" usual"),
        material=items(row["material"]),
        prefixes=items(row["prefixes"]),
        journals=items(row["journals"]),
        strains=tuple(map(int, items(row["strains"]))),
        swissprot=items(row["swissprot"]),
    )
    for row in read_list("organisms")
)
BY_TAXON = {taxon: one for one in ORGANISMS for taxon in (one.taxon, *one.strains)}
HUMAN, MOUSE, RAT, YEAST = (BY_TAXON[taxon] for taxon in (9606, 10090, 10116, 4932))
USUAL_MEMBERS = {BY_TAXON[one.wider]: one for one in ORGANISMS if one.is_usual}


# "Plant", "yeast" and "herpesvirus", which may stand for a member that is not named.
VAGUE = frozenset(
    wider
    for one in ORGANISMS
    if (wider := BY_TAXON.get(one.wider)) and (wider.name.islower() or wider.group is Group.VIRUS)
)


def organism_named(name: str, known: Collection[Organism] = ORGANISMS) -> Organism | None:
    words = set(name.replace("_", " ").lower().split())
    by_name = (one for one in known if one.name.lower() == name.lower())
    by_words = (one for one in known if words <= set(" ".join(one.words).lower().split()))
    return next(by_name, None) or next(by_words, None) if words else None


def organism_of(name: str, taxon: int | None, known: Collection[Organism] = ORGANISMS) -> Organism:
    """A known organism by its taxon, a strain's taxon or any of its names, or else a new one."""
    if found := next((one for one in known if taxon in (one.taxon, *one.strains)), None):
        return found
    if not taxon and (named := organism_named(name, known)):
        return USUAL_MEMBERS.get(named, named)
    if not taxon or not name.strip():
        raise UserError("For this organism, give both its name and its NCBI taxon.")
    return latin_organism(" ".join(name.split()), taxon, Group.OTHER)


def latin_organism(name: str, taxon: int, group: Group, wider: int = 0) -> Organism:
    """ "Ciona intestinalis" is also written "C. intestinalis"."""
    genus, *species = name.split()[:2]
    short = [f"{genus[0]}. {one}" for one in species if group is not Group.VIRUS]
    words = (name[0].lower() + name[1:] if group is Group.VIRUS else name, *short)
    return Organism(name, taxon, group, words, wider)
