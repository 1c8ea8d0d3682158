"""Unlabelled abstracts, labelled by the networks with a hint from what databases record."""

import csv
import json
import lzma
import pickle
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from extraction.batching import in_batches
from extraction.fitting.examples import Example, Floats, unlinked
from extraction.pipeline import load_pipeline
from extraction.proteins.identity import Protein
from extraction.readers.record import Record
from extraction.tiers.learned.classes import PHYSICAL, among
from extraction.tiers.learned.network import Network
from extraction.tiers.learned.readings import all_ends, position, reading_of
from extraction.training.relations.lessons import words_and_vectors
from extraction.training.relations.passages import is_fit_to_learn_from
from extraction.training.relations.sources import abstracts, is_for_reading, unseen_documents

_ABSTRACTS = 8000
_ON_INTERACTIONS = ("bc6pm", "string-sample")
_STYLE = 0
_RECORDED = 1.0  # log-odds, for a pair that a database took from this very paper
_SHARPNESS = 1.3
Recorded = dict[str, set[frozenset[str]]]  # for each PMID, pairs of symbols or NCBI Gene IDs


class Silver(NamedTuple):
    example: Example
    is_recorded: Floats  # for each pair


def prepare_silver(data: Path, work: Path) -> None:
    pipeline, vocabulary, recorded = load_pipeline(), words_and_vectors(work)[0], _recorded(data)
    silver = []
    for batch in in_batches(_records(data, recorded), 100):
        passages = {
            pair.passage: result
            for result, pairs in pipeline.candidates(batch)
            for pair in pairs
            if is_fit_to_learn_from(pair.passage)
        }
        pipeline.parser.add_graphs(clause for one in passages for clause in one.clauses)
        for passage, result in passages.items():
            if pairs := all_ends(passage):
                at = {position(passage, n): result.mentions[n].protein for n in passage.mentions}
                known = recorded.get(result.record.pmid or "", set())
                hints = np.array([_is_among(at[a], at[b], known) for a, b in pairs], np.float32)
                example = unlinked(reading_of(passage, pairs, vocabulary), _STYLE, PHYSICAL)
                silver.append(Silver(example, hints))
    (work / "silver.pickle").write_bytes(pickle.dumps(silver))


def load_silver(work: Path) -> list[Silver]:
    silver: list[Silver] = pickle.loads((work / "silver.pickle").read_bytes())
    return silver


def labelled_by(teachers: Sequence[Network], silver: Sequence[Silver]) -> list[Example]:
    """Each pair is believed as far as the teachers believe it, on average."""
    physical = among(PHYSICAL)
    for batch in in_batches(silver, 2000):
        said = [teacher.read([one.example.reading for one in batch]) for teacher in teachers]
        for (example, is_recorded), *own in zip(batch, *said, strict=True):
            odds = np.mean([one.odds_of(physical) for one in own], axis=0)
            example.belief[:] = example.doubt[:] = expit(
                _SHARPNESS * odds + _RECORDED * is_recorded
            )
            example.belief[example.belief < 0.03] = 0
            classes = np.mean([one.classes.numpy() for one in own], axis=0)
            best = np.where(physical, classes, -np.inf).max(1, keepdims=True)
            example.stated[:] = physical & (classes > best - 2) & (example.belief > 0)[:, None]
    return [one.example for one in silver]


def _is_among(a: Protein, b: Protein, known: set[frozenset[str]]) -> bool:
    ways = (a.symbol.upper(), b.symbol.upper()), (a.ncbi_gene, b.ncbi_gene)
    return a != b and not known.isdisjoint(map(frozenset, ways))


def _recorded(data: Path) -> Recorded:
    recorded: Recorded = defaultdict(set)
    with lzma.open(data / "ppi/database-pairs.tsv.xz", "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            recorded[row["pmid"]].add(frozenset((row["a"].upper(), row["b"].upper())))
    with lzma.open(data / "ppi/BC6PM-train.bioc.json.xz") as lines:
        for document in json.load(lines)["documents"]:
            for genes in (relation["infons"] for relation in document["relations"]):
                recorded[document["id"]].add(frozenset((genes["Gene1"], genes["Gene2"])))
    return recorded


def _records(data: Path, recorded: Recorded) -> Iterator[Record]:
    """Those with recorded pairs, and then others on interactions."""
    unseen = unseen_documents(data)
    listed = [
        Record(one["title"], one["abstract"], one["pmid"])
        for one in abstracts(data)
        if one["pmid"] in recorded or one["source"] in _ON_INTERACTIONS
        if not is_for_reading(one["pmid"])
    ]
    listed.sort(key=lambda one: (one.pmid not in recorded, random.random()))
    return (one for one in listed[:_ABSTRACTS] if not unseen.covers(one.pmid, one.text))
