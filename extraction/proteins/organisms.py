"""The organisms that abstracts name, and the words that name them."""

from enum import StrEnum
from typing import NamedTuple

from extraction.errors import UserError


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


class Organism(NamedTuple):
    name: str
    taxon: int  # in NCBI Taxonomy
    group: Group
    words: str = ""  # one in lower case also counts with a capital; "_" stands for a space


HUMAN = Organism("human", 9606, Group.MAMMAL, "human humans Homo_sapiens")
MOUSE = Organism("mouse", 10090, Group.MAMMAL, "mouse mice murine Mus_musculus")
RAT = Organism("rat", 10116, Group.MAMMAL, "rat rats Rattus_norvegicus")
YEAST = Organism("S. cerevisiae", 4932, Group.FUNGUS, "cerevisiae Saccharomyces budding_yeast")
# Each of these stands for whichever member of its group the abstract also names.
ANY_YEAST = YEAST._replace(words="yeast yeasts")
ANY_BACTERIUM = Organism("bacterium", 2, Group.BACTERIUM, "bacterial bacteria bacterium")
ANY_VIRUS = Organism("virus", 10239, Group.VIRUS, "virus viral viruses virion retroviral")
VAGUE = (
    ANY_YEAST,
    ANY_BACTERIUM,
    ANY_VIRUS,
    Organism("fungus", 4751, Group.FUNGUS, "fungus fungi fungal"),
    Organism("plant", 33090, Group.PLANT, "plant plants seedlings chloroplast chloroplasts"),
    Organism("insect", 50557, Group.INSECT, "insect insects"),
    Organism("nematode", 6231, Group.WORM, "nematode nematodes worm worms"),
    Organism("fish", 7898, Group.VERTEBRATE, "teleost teleosts salmon trout medaka carp"),
)
_OTHERS = {
    Group.MAMMAL: (
        ("cattle", 9913, "bovine cattle cow cows"),
        ("pig", 9823, "porcine pig pigs swine"),
        ("guinea pig", 10141, "guinea_pig guinea_pigs"),
        ("rabbit", 9986, "rabbit rabbits"),
        ("dog", 9615, "canine dog dogs"),
        ("sheep", 9940, "ovine sheep"),
        ("horse", 9796, "equine horse horses"),
        ("hamster", 10026, "hamster hamsters"),
    ),
    Group.VERTEBRATE: (
        ("chicken", 9031, "chicken chickens chick"),
        ("Xenopus", 8353, "Xenopus laevis frog"),
        ("zebrafish", 7955, "zebrafish Danio rerio"),
    ),
    Group.FUNGUS: (
        ("S. pombe", 4896, "pombe Schizosaccharomyces fission_yeast"),
        ("Candida", 5475, "Candida albicans"),
        ("Neurospora", 5140, "Neurospora crassa"),
        ("Aspergillus", 5052, "Aspergillus nidulans fumigatus"),
        ("Cryptococcus", 5206, "Cryptococcus neoformans"),
    ),
    Group.INSECT: (
        ("Drosophila", 7227, "drosophila melanogaster fly flies"),
        ("silkworm", 7091, "Bombyx silkworm"),
        ("mosquito", 7157, "mosquito mosquitoes Anopheles Aedes"),
    ),
    Group.WORM: (
        ("C. elegans", 6239, "elegans Caenorhabditis"),
        ("Schistosoma", 6181, "Schistosoma mansoni"),
    ),
    Group.PLANT: (
        ("Arabidopsis", 3702, "arabidopsis thaliana"),
        ("rice", 4530, "rice Oryza"),
        ("maize", 4577, "maize Zea"),
        ("Nicotiana", 4085, "Nicotiana benthamiana"),
        ("tomato", 4081, "tomato"),
        ("wheat", 4565, "wheat Triticum"),
        ("barley", 4513, "barley Hordeum"),
        ("soybean", 3847, "soybean"),
        ("Chlamydomonas", 3052, "Chlamydomonas reinhardtii"),
    ),
    Group.BACTERIUM: (
        ("E. coli", 562, "E._coli E.coli E_coli Escherichia_coli"),
        ("Bacillus", 1386, "Bacillus subtilis"),
        ("Salmonella", 590, "salmonella typhimurium"),
        ("Pseudomonas", 286, "Pseudomonas aeruginosa"),
        ("Mycobacterium", 1763, "Mycobacterium mycobacterial mycobacteria"),
        ("Staphylococcus", 1279, "Staphylococcus aureus staphylococcal"),
        ("Streptococcus", 1301, "Streptococcus streptococcal pneumococcal"),
        ("Helicobacter", 209, "Helicobacter pylori"),
        ("Vibrio", 662, "Vibrio cholerae"),
        ("Yersinia", 629, "Yersinia"),
        ("Shigella", 620, "Shigella flexneri"),
        ("Listeria", 1637, "Listeria monocytogenes"),
        ("Legionella", 445, "Legionella pneumophila"),
        ("Streptomyces", 1883, "Streptomyces"),
        ("Caulobacter", 75, "Caulobacter"),
        ("Neisseria", 482, "Neisseria"),
        ("Clostridium", 1485, "Clostridium"),
        ("cyanobacterium", 1117, "Synechocystis Synechococcus cyanobacteria cyanobacterium"),
    ),
    Group.VIRUS: (
        ("HIV", 12721, "HIV HIV1 human_immunodeficiency_virus"),
        ("HTLV", 11908, "HTLV human_T-cell_leukemia_virus"),
        ("hepatitis C virus", 3052230, "HCV hepatitis_C"),
        ("hepatitis B virus", 10407, "HBV hepatitis_B"),
        ("Epstein-Barr virus", 10376, "EBV Epstein-Barr"),
        ("papillomavirus", 151340, "HPV HPV16 HPV18 papillomavirus human_papillomavirus"),
        ("adenovirus", 10508, "adenovirus adenoviral human_adenovirus"),
        ("influenza virus", 11308, "influenza"),
        ("herpes simplex virus", 10294, "HSV herpes_simplex"),
        ("herpesvirus", 3044472, "herpesvirus human_herpesvirus KSHV"),
        ("cytomegalovirus", 10358, "cytomegalovirus human_cytomegalovirus HCMV"),
        ("SV40", 1891767, "SV40"),
        ("coronavirus", 11118, "coronavirus SARS CoV"),
        ("vaccinia virus", 10245, "vaccinia"),
        ("phage", 2731619, "bacteriophage phage"),
    ),
    Group.OTHER: (
        ("Dictyostelium", 5782, "Dictyostelium discoideum"),
        ("Plasmodium", 5820, "Plasmodium falciparum"),
        ("Trypanosoma", 5690, "Trypanosoma brucei trypanosome trypanosomes"),
        ("Leishmania", 5658, "Leishmania"),
        ("Toxoplasma", 5810, "Toxoplasma gondii"),
        ("Tetrahymena", 5890, "Tetrahymena"),
        ("archaeon", 2157, "archaea archaeal archaeon Sulfolobus Pyrococcus"),
    ),
}
ORGANISMS = (
    HUMAN,
    MOUSE,
    RAT,
    YEAST,
    *(
        Organism(name, taxon, group, words)
        for group, members in _OTHERS.items()
        for name, taxon, words in members
    ),
    *VAGUE,
)


def organism_named(name: str) -> Organism | None:
    words = set(name.replace("_", " ").lower().split())
    by_name = (one for one in ORGANISMS if one.name.lower() == name.lower())
    by_words = (
        one for one in ORGANISMS if words <= set(one.words.replace("_", " ").lower().split())
    )
    return next(by_name, None) or next(by_words, None) if words else None


def organism_of(name: str, taxon: int | None) -> Organism:
    """A known organism by its taxon or any of its names, or else a new one."""
    if known := next((one for one in ORGANISMS if one.taxon == taxon), None):
        return known
    if not taxon and (named := organism_named(name)):
        return named
    if not taxon or not name.strip():
        raise UserError("For this organism, give both its name and its NCBI taxon.")
    # "Ciona intestinalis" is also written "C. intestinalis".
    spellings = "_".join(name.split()), name.split()[:2][-1]
    return Organism(" ".join(name.split()), taxon, Group.OTHER, " ".join(spellings))
