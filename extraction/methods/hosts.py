"""The systems in which experiments are done."""

from typing import NamedTuple

from extraction.methods.typed import is_named, matching, words_of


class Host(NamedTuple):
    name: str
    taxon: int  # as MITAB has it, where -1 is "in vitro"
    synonyms: tuple[str, ...] = ()


_HUMAN, _MOUSE = 9606, 10090
HOSTS = (
    Host("in vitro", -1, ("cell-free", "purified proteins")),
    Host("HEK293T", _HUMAN, ("293T",)),
    Host("HEK293", _HUMAN, ("293", "HEK")),
    Host("HeLa", _HUMAN),
    Host("yeast", 4932, ("S. cerevisiae", "Saccharomyces cerevisiae", "budding yeast")),
    Host("E. coli", 562, ("Escherichia coli", "bacteria")),
    Host("COS-7", 9534),
    Host("COS-1", 9534),
    Host("COS", 9534),
    Host("U2OS", _HUMAN),
    Host("NIH 3T3", _MOUSE),
    Host("MEF", _MOUSE, ("mouse embryonic fibroblasts",)),
    Host("CHO", 10029),
    *(
        Host(name, _HUMAN)
        for name in """MCF-7 HCT116 Jurkat H1299 A549 HepG2 K562 SH-SY5Y MDA-MB-231 Saos-2 Huh7
            THP-1 LNCaP HT1080 A431 HUVEC""".split()
    ),
    *(Host(name, _MOUSE) for name in ("C2C12", "Neuro-2a", "RAW 264.7")),
    Host("PC12", 10116),
    Host("MDCK", 9615),
    Host("Vero", 60711),
    Host("Sf9", 7108),
    Host("S2", 7227, ("Schneider cells",)),
    Host("human", _HUMAN, ("Homo sapiens",)),
    Host("mouse", _MOUSE, ("Mus musculus",)),
    Host("rat", 10116, ("Rattus norvegicus",)),
    Host("S. pombe", 4896, ("Schizosaccharomyces pombe", "fission yeast")),
    Host("Drosophila", 7227, ("Drosophila melanogaster", "fruit fly")),
    Host("C. elegans", 6239, ("Caenorhabditis elegans", "worm")),
    Host("Xenopus", 8355, ("Xenopus laevis",)),
    Host("zebrafish", 7955, ("Danio rerio",)),
    Host("Arabidopsis", 3702, ("Arabidopsis thaliana",)),
    Host("N. benthamiana", 4100, ("Nicotiana benthamiana",)),
)
_NAMES = {one: list(map(words_of, (one.name, *one.synonyms))) for one in HOSTS}


def host(text: str) -> Host | None:
    """The one of that name, however it is spaced: "hek-293T cells"."""
    name = " ".join(word for word in words_of(text) if word not in ("cell", "cells"))
    named = (
        one for one in HOSTS for own in (text, name) if is_named(own, (one.name, *one.synonyms))
    )
    return next(named, None)


def search_hosts(text: str, most: int = 12) -> list[Host]:
    return matching(text, _NAMES)[:most]
