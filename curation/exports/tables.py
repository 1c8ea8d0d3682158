"""The tables of CSV files and workbooks: a row for each relation, sentence or experiment."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from curation.exports.cells import listed
from curation.exports.experiments import each_experiment, experiments_of
from curation.exports.sentences import Sentence, by_relation
from curation.models.proteins import Protein

Row = dict[str, str | float]
IDENTIFIERS = ("protein", "name", "hgnc", "ncbi_gene", "uniprot", "famplex")
SPECIES = ("species", "taxon", "key")


def _on_both_sides(columns: tuple[str, ...]) -> list[str]:
    return [f"{column}_{side}" for side in "ab" for column in columns]


_PROTEIN_COLUMNS = _on_both_sides(IDENTIFIERS + SPECIES)  # in the order of `protein_cells`
RELATION_COLUMNS = (
    *_on_both_sides(IDENTIFIERS),
    *("types", "pmids", "sentences", "found_by", "source"),
    *_on_both_sides(SPECIES),
    *("status", "retracted_pmids", "relation"),
    *("species_source_a", "species_source_b", "methods", "biogrid_evidence", "unreviewed_pmids"),
)
SENTENCE_COLUMNS = (
    *("protein_a", "protein_b", "pmid", "sentence", "type", "agent", "claim", "verdict"),
    *("found_by", "tier", "score", "retracted", "mention_a", "mention_b"),
    *_on_both_sides(IDENTIFIERS[1:] + SPECIES),
    *("source", "status", "relation", "evidence"),
    *(
        "species_source_a",
        "species_source_b",
        "section",
        "figure",
        "methods",
        "biogrid_evidence",
        "notes",
    ),
)
EXPERIMENT_COLUMNS = (
    *("protein_a", "protein_b", "pmid", "method", "method_id", "biogrid_evidence", "bait", "host"),
    *(
        "figure",
        "feature",
        "feature_of",
        "effect",
        "note",
        "type",
        "agent",
        "sentences",
        "retracted",
    ),
    *_on_both_sides(IDENTIFIERS[1:] + SPECIES),
    *("species_source_a", "species_source_b", "source", "relation", "evidence"),
)


def relation_rows(sentences: Iterable[Sentence]) -> Iterator[Row]:
    for group in by_relation(sentences):
        shown = [one for one in group if one.is_supporting] or group
        yield {
            **_pair_cells(group[0]),
            **summary_cells(shown),
            "sentences": " | ".join(map(_cited, shown)),
            "unreviewed_pmids": listed(pmid for one in group for pmid in one.unreviewed_pmids),
        }


def sentence_rows(sentences: Iterable[Sentence]) -> Iterator[Row]:
    for group in by_relation(sentences):
        pair = _pair_cells(group[0])
        yield from (pair | sentence_cells(one) for one in group)


def experiment_rows(sentences: Iterable[Sentence]) -> Iterator[Row]:
    for experiment, _, told in each_experiment(one for one in sentences if one.experiments):
        own = {"sentences": " | ".join(one.text for one in told), **experiment.as_cells()}
        own["note"] = listed([experiment.note, *(note for one in told for note in one.notes)])
        yield {**_pair_cells(told[0]), **sentence_cells(told[0]), **own}


def written(
    rows: Iterable[Row], columns: Sequence[str], write: Callable[[str | float], str]
) -> Iterator[Iterator[str]]:
    """Each row's cells as `write` gives them. Most of them repeat, and are written once."""
    remembered, pick = lru_cache(maxsize=4096, typed=True)(write), itemgetter(*columns)
    return (map(remembered, pick(row)) for row in rows)


def summary_cells(sentences: list[Sentence]) -> Row:
    return {
        "types": listed(one.type for one in sentences),
        "pmids": listed(one.pmid for one in sentences),
        "found_by": listed(one.finder for one in sentences),
        "retracted_pmids": listed(one.pmid for one in sentences if one.is_retracted),
        "species_source_a": listed(one.a_species_source for one in sentences),
        "species_source_b": listed(one.b_species_source for one in sentences),
        **_method_cells(sentences),
    }


def sentence_cells(sentence: Sentence) -> Row:
    return {
        "evidence": str(sentence.id),
        "pmid": str(sentence.pmid or ""),
        "sentence": sentence.text,
        "mention_a": sentence.a_name,
        "mention_b": sentence.b_name,
        "type": sentence.type,
        "agent": sentence.agent,
        "claim": sentence.claim,
        "verdict": sentence.verdict,
        "found_by": sentence.finder,
        "tier": sentence.tier,
        "score": round(sentence.score, 3),
        "retracted": "yes" * sentence.is_retracted,
        "species_source_a": sentence.a_species_source,
        "species_source_b": sentence.b_species_source,
        "section": sentence.section,
        "figure": sentence.figure,
        "notes": listed(sentence.notes),
        **_method_cells([sentence]),
    }


def _method_cells(sentences: list[Sentence]) -> Row:
    methods = [one.method for own in sentences for one in experiments_of(own) if one.method]
    return {
        "methods": listed(f"{one.id} ({one.name})" for one in methods),
        "biogrid_evidence": listed(one.biogrid_code for one in methods),
    }


def protein_cells(protein: Protein) -> dict[str, str]:
    return {
        "protein": protein.symbol,
        "name": protein.name,
        "hgnc": protein.hgnc,
        "ncbi_gene": protein.ncbi_gene,
        "uniprot": protein.uniprot,
        "famplex": protein.famplex,
        "species": protein.organism,
        "taxon": str(protein.taxon or ""),
        "key": protein.key,
    }


def _pair_cells(sentence: Sentence) -> Row:
    cells = (*protein_cells(sentence.a).values(), *protein_cells(sentence.b).values())
    return {
        **dict(zip(_PROTEIN_COLUMNS, cells, strict=True)),
        "source": "sample" if sentence.is_sample else "literature",
        "status": sentence.status,
        "relation": str(sentence.relation_id),
    }


def _cited(sentence: Sentence) -> str:
    notes = (
        sentence.pmid and f"PMID {sentence.pmid}",
        sentence.is_retracted and "retracted",
        not sentence.is_supporting and (sentence.verdict or sentence.claim),
    )
    return " ".join([sentence.text, *(f"[{note}]" for note in notes if note)])
