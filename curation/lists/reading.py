"""A pasted list as proteins, with an account of every name that was not taken as it stands."""

from dataclasses import dataclass, field
from typing import TypedDict

from curation.lists.names import Names
from curation.lists.splitting import names_in
from extraction.errors import UserError
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organisms import Organism

MOST_NAMES, LONGEST_TEXT = 2000, 500_000
_MOST_CANDIDATES = 6


class Report(TypedDict):
    unknown: list[str]
    doubtful: list[tuple[str, str]]  # with what each may mean
    renamed: list[tuple[str, str]]  # with what each was taken for
    rivals: list[tuple[str, str]]  # symbols, with the gene that abstracts mean as often by each
    left_out: list[str]  # of a table


@dataclass
class Reading:
    report: Report
    proteins: dict[str, Protein] = field(default_factory=dict)


def read_list(text: str, lexicon: Lexicon, organism: Organism) -> Reading:
    if len(text) > LONGEST_TEXT:
        raise UserError("That is too much text. From a table, paste only the column of genes.")
    known = Names(lexicon, organism)
    names, left_out = names_in(text, known.meaning)
    reading = Reading(
        report := Report(unknown=[], doubtful=[], renamed=[], rivals=[], left_out=left_out)
    )
    seen = set()
    for name in names:
        if name in seen:
            continue
        seen.add(name)
        proteins, _, is_doubtful = known.meaning(name)
        symbols = ", ".join(_label(one, organism) for one in proteins[:_MOST_CANDIDATES])
        if not proteins:
            report["unknown"].append(name)
        elif is_doubtful:
            report["doubtful"].append((name, symbols))
        else:
            reading.proteins |= {one.key: one for one in proteins}
            if symbols.lower() != name.lower():
                report["renamed"].append((name, symbols))
            elif rival := known.rival_of(proteins[0]):
                report["rivals"].append((symbols, rival.symbol))
        if len(reading.proteins) + len(report["unknown"]) + len(report["doubtful"]) > MOST_NAMES:
            raise UserError(f"A list may have up to {MOST_NAMES:,} genes, and this one has more.")
    if not seen:
        raise UserError("There are no names in that.")
    return reading


def _label(protein: Protein, organism: Organism) -> str:
    if protein.is_family:
        return f"{protein.symbol} (family or complex)"
    is_foreign = protein.taxon != organism.taxon
    return f"{protein.symbol} ({protein.organism})" if is_foreign else protein.symbol
