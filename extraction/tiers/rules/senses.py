"""Relation words that, in their context, are not about proteins touching."""

import re

from extraction.syntax.graph import Graph
from extraction.syntax.tree import PLACEHOLDER
from extraction.tiers.rules.relation_words import RelationWord, is_physical

_GENETICS = "polymorphisms?|genotypes?|haplotypes?|snps?|risks?|odds|regression|multivariate"
_CROSSES = "epista(sis|tic|tically)|synthetically|heterozygotes"
_CLINIC = (
    r"patients|subjects|participants|women|men|children|adults|cohorts?|populations?|alleles?|loci"
    r"|locus|circulating|prognosis|correlat\w+|statistically|serum|adjust(ed|ing|ment)|confounders"
)
# Words that show each relation word to be meant statistically.
_STUDY_WORDS = {
    "associate": re.compile(f"{_GENETICS}|{_CLINIC}"),
    "link": re.compile(f"{_GENETICS}|{_CLINIC}"),
    "interact": re.compile(f"{_GENETICS}|{_CROSSES}"),
}
_STATES = ("cleaved", "phosphorylated", "activated", "acetylated")
_MANNERS = re.compile(
    "(functional|genetic|epistatic|synergistic|positive|negative|inverse|significant|independent)(al)?(ly)?"
)
_NUCLEIC_ACIDS = re.compile(
    "(pre-?)?mrnas?|rnas?|dna|transcripts?|promoters?|enhancers?|introns?|exons?|loc(us|i)|utrs?"
)
_DISABLED = re.compile(
    r"\b(dominant (- )?(negative|interfering)|dn|dead|inactive|defective|deficient)\b"
)
# "A binds B at promoters" and "A binds the B DNA-binding domain" are about two proteins.
_GENE_PART = re.compile(
    r"(gene |core |proximal )?(promoters?|enhancers?|loc(us|i)|(pre-?)?mrnas?|transcripts?)\b(?! -)"
    r"|((at|in|within) (the |its )?(\w+ )?)?([35] ?['′] (- )?)?(introns?|exons?|utrs?)\b"
)


def is_other_sense(
    graph: Graph, trigger: int, word: RelationWord, agent: int, patient: int
) -> bool:
    """`agent` and `patient` are the words of the two proteins."""
    if word.type == "binding":
        return is_nucleic_acid(graph, max(agent, patient)) or is_statistical(graph, trigger, word)
    return _is_state(graph, trigger) or (not is_physical(word.type) and _is_disabled(graph, agent))


def is_nucleic_acid(graph: Graph, protein: int) -> bool:
    """The name is that of a gene or its RNA: "B mRNA", "B at intron 1", "the promoter of B"."""
    if any(
        _NUCLEIC_ACIDS.fullmatch(graph.words[arc.head]) for arc in graph.above(protein, "prep_of")
    ):
        return True
    return bool(_GENE_PART.match(" ".join(graph.words[protein + 1 : protein + 6])))


def _is_disabled(graph: Graph, protein: int) -> bool:
    """What "kinase-dead A" does is the opposite of what A does."""
    return bool(_DISABLED.search(" ".join(graph.words[max(0, protein - 6) : protein])))


def _is_state(graph: Graph, trigger: int) -> bool:
    """ "AKT, cleaved caspase-3 and BAX were measured"."""
    if graph.words[trigger] in _STATES and graph.words[trigger - 1] == ",":
        if graph.words[trigger + 1 : trigger + 2] in ([PLACEHOLDER.lower()], ["-"]):
            return graph.words[trigger - 2] == PLACEHOLDER.lower()
    return False


def is_statistical(graph: Graph, trigger: int, word: RelationWord) -> bool:
    """ "A was associated with B in patients", "A interacts genetically with B"."""
    study_words = _STUDY_WORDS.get(word.verb)
    if not study_words or any(one.startswith("physical") for one in graph.words):
        return False
    beside = graph.words[max(0, trigger - 1) : trigger + 2]
    return any(map(_MANNERS.fullmatch, beside)) or any(map(study_words.fullmatch, graph.words))
