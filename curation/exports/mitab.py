"""PSI-MITAB 2.7: a row for each confirmed experiment, and for each sentence that has none."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from django.db.models import Q, QuerySet

from curation.exports import psi_mi
from curation.exports.cells import one_line
from curation.exports.experiments import Experiment, each_experiment
from curation.exports.sentences import SUPPORTING, UNJUDGED, Sentence, read_sentences
from curation.models.proteins import Protein
from curation.models.relations import Evidence
from extraction.methods import host, parse_feature
from extraction.tiers import Claim

_HEADINGS = """
    ID(s) interactor *; Alt. ID(s) interactor *; Alias(es) interactor *;
    Interaction detection method(s); Publication 1st author(s); Publication Identifier(s);
    Taxid interactor *; Interaction type(s); Source database(s); Interaction identifier(s);
    Confidence value(s); Expansion method(s); Biological role(s) interactor *;
    Experimental role(s) interactor *; Type(s) interactor *; Xref(s) interactor *;
    Interaction Xref(s); Annotation(s) interactor *; Interaction annotation(s); Host organism(s);
    Interaction parameter(s); Creation date; Update date; Checksum(s) interactor *;
    Interaction Checksum(s); Negative; Feature(s) interactor *; Stoichiometry(s) interactor *;
    Identification method participant *
"""
COLUMNS = tuple(
    dict.fromkeys(one.strip().replace("*", side) for one in _HEADINGS.split(";") for side in "AB")
)
_RESERVED = re.compile(r'[|():"\\]')
# MITAB cannot escape a backslash. A last one would hide the closing quote, and PSI's parser,
# JAMI, stops at a "\u" that is no Java escape.
_MISREAD_BACKSLASH = re.compile(r"\\(?=u|$)")
_UNKNOWN_TAXON = "taxid:-3(unknown)"


def _lacks_identifier(side: str) -> Q:
    key = f"relation__{side}__key__startswith"
    return Q(**{key: "name:"}) | Q(
        **{key: "gene:", f"relation__{side}__uniprot": "", f"relation__{side}__ncbi_gene": ""}
    )


CANNOT_HOLD = {
    "rejected, hedged or cited": ~(SUPPORTING | (UNJUDGED & Q(claim=Claim.NEGATED))),
    "about a protein without a database identifier": _lacks_identifier("a")
    | _lacks_identifier("b"),
}


def as_mitab(evidence: QuerySet[Evidence]) -> Iterator[str]:
    yield "#" + "\t".join(COLUMNS) + "\n"
    interactor_cells, blank = lru_cache(maxsize=4096)(_interactor_cells), dict.fromkeys(COLUMNS, "")
    for experiment, number, sentences in each_experiment(read_sentences(evidence)):
        sentence = sentences[0]
        cells = blank | _interaction_cells(sentences, experiment, number)
        cells |= interactor_cells(sentence.a, "A")
        cells |= interactor_cells(sentence.b, "B")
        cells |= _participant_cells(experiment, "a", sentence.a_species_source)
        cells |= _participant_cells(experiment, "b", sentence.b_species_source)
        yield "\t".join([cell or "-" for cell in cells.values()]) + "\n"


def _interaction_cells(
    sentences: list[Sentence], experiment: Experiment, number: int
) -> dict[str, str]:
    sentence, method, known_host = sentences[0], experiment.method, host(experiment.host)
    is_mined = sentence.tier != "curator"
    role_a, role_b = psi_mi.roles(sentence.type, sentence.agent)
    notes = (
        *(("comment", one.text) for one in sentences),
        ("comment", "Accepted by a curator" if sentence.verdict else "Not accepted by a curator"),
        ("comment", is_mined and f"Found by {sentence.finder}"),
        ("figure legend", experiment.figure),
        ("comment", experiment.host and not known_host and f"Host: {experiment.host}"),
        ("comment", not experiment.feature_of and _feature_in_words(experiment)),
        ("comment", experiment.note),
        *(("comment", note) for one in sentences for note in one.notes),
        ("caution", sentence.is_retracted and "The paper has been retracted"),
        ("caution", sentence.is_sample and "A sample text, not a real paper"),
    )
    return {
        "Interaction detection method(s)": (
            psi_mi.term_of(method)
            if method
            else psi_mi.TEXT_MINING
            if is_mined
            else psi_mi.UNSPECIFIED_METHOD
        ),
        "Host organism(s)": f"taxid:{known_host.taxon}({_quoted(known_host.name)})"
        if known_host
        else "",
        "Publication Identifier(s)": f"pubmed:{sentence.pmid}" if sentence.pmid else "",
        "Interaction type(s)": psi_mi.interaction_type(sentence.type, method),
        "Biological role(s) interactor A": role_a,
        "Biological role(s) interactor B": role_b,
        "Source database(s)": psi_mi.SOURCE_DATABASE,
        "Interaction identifier(s)": f"ppi-curator:{sentence.id}" + f"-{number}" * (number > 1),
        "Confidence value(s)": f"ppi-curator-score:{sentence.score:.3f}" if is_mined else "",
        "Interaction annotation(s)": _annotations(notes),
        "Negative": "false" if sentence.is_supporting else "true",
    }


def _interactor_cells(protein: Protein, side: str) -> dict[str, str]:
    identifiers = {
        "uniprotkb": protein.uniprot,
        "entrez gene/locuslink": protein.ncbi_gene,
    }
    if protein.identifier:
        database, identifier = protein.identifier
        identifiers[database.mitab] = identifier.removeprefix("RGD:")
    given = {database: value for database, value in identifiers.items() if value}
    first, *others = (f"{database}:{_quoted(value)}" for database, value in given.items())
    kind = "display_short" if protein.is_family else "gene name"
    taxon = f"taxid:{protein.taxon}({_quoted(protein.organism)})"
    cells = {
        "ID(s)": first,
        "Alt. ID(s)": "|".join(others),
        "Alias(es)": f"{next(reversed(given))}:{_quoted(protein.symbol)}({kind})",
        "Taxid": taxon if protein.taxon else _UNKNOWN_TAXON,
        "Type(s)": psi_mi.MOLECULE_SET
        if protein.famplex
        else psi_mi.COMPLEX
        if protein.is_family
        else psi_mi.PROTEIN,
    }
    return {f"{name} interactor {side}": cell for name, cell in cells.items()}


def _participant_cells(experiment: Experiment, side: str, species_source: str) -> dict[str, str]:
    is_own = experiment.feature_of == side
    feature = parse_feature(experiment.feature, experiment.effect) if is_own else None
    notes = (
        (
            "caution" if species_source == "assumed" else "comment",
            species_source and f"Species {species_source}",
        ),
        ("comment", is_own and not feature and _feature_in_words(experiment)),
    )
    roles = {"": psi_mi.UNSPECIFIED_ROLE, side: psi_mi.BAIT}
    cells = {
        "Experimental role(s)": roles.get(experiment.bait, psi_mi.PREY),
        "Annotation(s)": _annotations(notes),
        "Feature(s)": f"{_quoted(feature.type.name)}:{feature.range}({_quoted(feature.text)})"
        if feature
        else "",
    }
    return {f"{name} interactor {side.upper()}": cell for name, cell in cells.items()}


def _feature_in_words(experiment: Experiment) -> str:
    return experiment.feature and f"Feature: {experiment.feature} {experiment.effect}"


def _annotations(notes: Iterable[tuple[str, str | bool | None]]) -> str:
    return "|".join(f"{topic}:{_quoted(str(text))}" for topic, text in notes if text)


def _quoted(text: str) -> str:
    text = one_line(text)
    if not _RESERVED.search(text):
        return text
    return '"' + _MISREAD_BACKSLASH.sub(r"\\ ", text).replace('"', '\\"') + '"'
