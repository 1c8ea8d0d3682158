"""Relation words that, in their context, are not about proteins touching."""

import re

from extraction.syntax.graph import Graph
from extraction.syntax.tree import PLACEHOLDER
from extraction.tiers.rules.relation_words import RelationWord

_GENETICS = "polymorphisms?|genotypes?|haplotypes?|snps?|risks?|odds|regression|multivariate"
_CLINIC = (
    r"patients|subjects|participants|women|men|children|adults|cohorts?|populations?|alleles?|loci"
    r"|locus|circulating|prognosis|correlat\w+|statistically"
)
# Words that show each relation word to be meant statistically.
_STUDY_WORDS = {
    "associate": re.compile(f"{_GENETICS}|{_CLINIC}"),
    "link": re.compile(f"{_GENETICS}|{_CLINIC}"),
    "interact": re.compile(_GENETICS),
}
_STATES = ("cleaved", "phosphorylated", "activated", "acetylated")
_MANNERS = re.compile(
    "(functional|genetic|epistatic|synergistic|positive|negative|inverse|significant|independent)(al)?(ly)?"
)


def is_other_sense(graph: Graph, trigger: int, word: RelationWord) -> bool:
    """ "A was associated with B in patients", "A interacts genetically with B"."""
    # "AKT, cleaved caspase-3 and BAX were measured"
    if graph.words[trigger] in _STATES and graph.words[trigger - 1] == ",":
        if graph.words[trigger + 1 : trigger + 2] in ([PLACEHOLDER.lower()], ["-"]):
            return graph.words[trigger - 2] == PLACEHOLDER.lower()
    study_words = _STUDY_WORDS.get(word.verb)
    if not study_words or any(one.startswith("physical") for one in graph.words):
        return False
    beside = graph.words[max(0, trigger - 1) : trigger + 2]
    return any(map(_MANNERS.fullmatch, beside)) or any(map(study_words.fullmatch, graph.words))
