"""Compiles FamPlex's memberships into the table of families. It needs the finished lexicon."""

from collections import defaultdict
from pathlib import Path

from extraction.proteins.families import TABLE
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.organisms import HUMAN
from extraction.training.lexicon.wheels import Wheels

# A pair with "RING E3 ligase" or "growth factor" says nothing about any one of them.
_MOST_GENES = 30


def compile_families(work: Path, out: Path) -> None:
    lexicon, below = load_lexicon(out / "lexicon.trie"), defaultdict[str, set[str]](set)
    for source, name, _, _, family, *_ in Wheels(work).table("famplex", "relations.csv"):
        genes = lexicon.with_symbol(name, HUMAN.taxon) or lexicon.with_accession(name)
        keys = [f"FPLX:{name}"] if source == "FPLX" else [gene.key for gene in genes]
        below[f"FPLX:{family}"].update(keys)

    def members(key: str) -> set[str]:
        return {one for member in below.get(key, ()) for one in (member, *members(member))}

    lines = (
        "\t".join([family, *sorted(found)]) + "\n"
        for family in sorted(below)
        if (found := members(family))
        and sum(not one.startswith("FPLX:") for one in found) <= _MOST_GENES
    )
    (out / TABLE).write_text("".join(lines), encoding="utf-8")
