"""Fits the ranking of a paper's pairs, and a paper's promise. Run it after the tiers' recipes."""

import json
import logging
import lzma
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from extraction.articles.context import placed
from extraction.articles.method_cues import cues_in
from extraction.articles.pair_features import Features, abstract_features, body_features
from extraction.articles.promise import paper_features, word_features
from extraction.articles.ranking import ranked
from extraction.articles.weights import PAIRS, PROMISE, bundled_weights, chance, log_odds
from extraction.batching import in_batches
from extraction.corpora import articles
from extraction.pipeline import load_pipeline
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon
from extraction.readers.record import Record
from extraction.results import Extraction, Keys
from extraction.text.spans import Span
from extraction.tiers.learned.regression import corrections
from extraction.training.relations.sources import judged_documents

_ABSTRACTS, _BODIES, _HELD_BACK = 2000, 100, 1600
_LEAST_CUES = 6  # in a body that is worth reading
# Pathway databases and relation corpora chose these for their interactions, listed or not.
_NOT_NEGATIVE = ("pathwaycommons", "regulatome", "bionlp-st", "ai-gene-review", "coneco")
# No label can match such a pair, though a curator may well record it. So these are set, not learnt.
_UNMATCHED = {"unidentified": -3.0, "family": -3.0}
_log = logging.getLogger(__name__)


def train_ranking(data: Path, out: Path) -> None:
    """Hardly any training article has both a body and recorded pairs. So the abstract's model
    learns from databases, and the body's learns to tell what that one would say."""
    recorded = articles.database_pairs(data)
    abstracts = {one["pmid"]: _record(one) for one in _unlabelled(data, "abstracts-00")}
    chosen = random.Random(1).sample(sorted(abstracts.keys() & recorded), _ABSTRACTS)
    rows, labels = list[Features](), list[float]()
    for result in _read([abstracts[pmid] for pmid in chosen], 100):
        if listed := _listed(result, recorded[str(result.record.pmid)]):
            for keys, features in _matchable(abstract_features(result)):
                rows.append(features)
                labels.append(keys in listed)
    weights = {"abstract": _fitted("abstract", rows, labels, _UNMATCHED)}
    rows, labels = [], []
    for result in _read(_whole_articles(data, abstracts), 3):
        stated = abstract_features(result)
        for keys, features in _matchable(body_features(result)):
            rows.append(features)
            labels.append(chance(weights["abstract"], stated[keys]) if keys in stated else 0)
    _save(out / PAIRS, weights | {"body": _fitted("body", rows, labels, weights["abstract"])})


def train_promise(data: Path, out: Path) -> None:
    """Papers with recorded pairs against others. It needs the bundled ranking."""
    recorded = articles.database_pairs(data)
    papers = {
        one["pmid"]: one
        for name, step in (("abstracts-01", 8), ("abstracts-00", 1))
        for one in list(_unlabelled(data, name))[::step]
        if one["source"] not in _NOT_NEGATIVE or one["pmid"] in recorded
    }
    pmids = random.Random(1).sample(sorted(papers), len(papers))
    held, rest = pmids[:_HELD_BACK], pmids[_HELD_BACK:]
    rows = [word_features(_record(papers[pmid])) for pmid in rest]
    words = _telling_words(rows, [pmid in recorded for pmid in rest])
    results = map(ranked, _read([_record(papers[pmid]) for pmid in held], 100))
    rows, labels = (
        [paper_features(one, words) for one in results],
        [one in recorded for one in held],
    )
    weights = _fitted("paper", rows[::2], labels[::2])
    _save(out / PROMISE, {"paper": weights, "words": words})
    tested = range(1, _HELD_BACK, 2)
    # All of these were once candidates for curation, so the source does not give the answer away.
    alike = [n for n in tested if papers[held[n]]["source"] == "bc6pm"]
    for name, part in {"all": tested, "BC6PM": alike}.items():
        for signs in (weights, {"words": 1.0}, {"best pair": 1.0}):
            scores = [log_odds(signs, rows[n]) for n in part]
            area = roc_auc_score([labels[n] for n in part], scores)
            _log.info("%s, %d papers, by %s: AUC %.3f", name, len(part), " + ".join(signs), area)


def _unlabelled(data: Path, name: str) -> Iterator[dict[str, Any]]:
    """Those with a PMID, less the papers on which the product is judged."""
    judged = {*judged_documents(data).pmids, *articles.curated_pairs(data), None}
    with lzma.open(data / f"unlabelled/{name}.jsonl.xz", "rt", encoding="utf-8") as file:
        yield from (one for one in map(json.loads, file) if one["pmid"] not in judged)


def _matchable(pairs: dict[Keys, Features]) -> list[tuple[Keys, Features]]:
    return [(keys, own) for keys, own in pairs.items() if not any(own[one] for one in _UNMATCHED)]


def _record(paper: dict[str, str]) -> Record:
    return Record(paper["title"] or "", paper["abstract"], paper["pmid"])


def _whole_articles(data: Path, abstracts: dict[str, Record]) -> list[Record]:
    found = []
    for one in _unlabelled(data, "fulltext-00"):
        text = " ".join(one["paragraphs"])
        cues = len(cues_in(text, Span(0, len(text))))
        if cues >= _LEAST_CUES and one["pmid"] in abstracts:
            found.append((text.count("interact"), one["pmid"], one["paragraphs"]))
    best = sorted(found, reverse=True)[:_BODIES]
    whole = (articles.with_body(abstracts[pmid], paragraphs) for _, pmid, paragraphs in best)
    return [*filter(None, whole), *articles.articles_in(data / articles.MARKED)]


def _read(records: Sequence[Record], at_once: int) -> Iterator[Extraction]:
    for batch in in_batches(records, at_once):
        yield from (placed(*one) for one in load_pipeline().judged(batch, ["default"]))


def _listed(result: Extraction, pairs: set[frozenset[str]]) -> set[Keys]:
    """Empty where the names cannot be matched, as for most papers on yeast."""
    lexicon = load_pipeline().mention_finder.lexicon
    keys = {
        name: mention.protein.key
        for mention in result.mentions
        for name in _names(mention.protein, lexicon)
    }
    found = (sorted(keys[name] for name in pair) for pair in pairs if pair <= keys.keys())
    return {(own[0], own[-1]) for own in found}


def _names(protein: Protein, lexicon: Lexicon) -> list[str]:
    human = lexicon.protein(protein.orthologue) if protein.orthologue else protein
    is_one = protein.is_identified and not protein.is_family
    return [(human or protein).symbol, protein.uniprot] if is_one else []


def _fitted(
    name: str, rows: list[Features], labels: Sequence[float], prior: Features | None = None
) -> Features:
    """A label between 0 and 1 counts as that share of a positive example."""
    _log.info("%s: %d examples, %.0f positive", name, len(rows), sum(labels))
    prior, names = prior or {}, list(rows[0])
    table = np.array([[row[one] for one in names] for row in rows], dtype=float)
    guess = np.array([prior.get(one, 0) for one in names])
    stiffness = np.array([0.01 if one == "bias" else 10 if one in prior else 1 for one in names])
    weights = guess + corrections(table, np.array(labels), table @ guess, stiffness)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def _telling_words(rows: list[Features], labels: list[bool]) -> Features:
    """The penalty leaves about a thousand of them with a weight."""
    columns = CountVectorizer(analyzer=list, min_df=5)
    model = LogisticRegression(C=0.3, l1_ratio=1, solver="liblinear", random_state=1)
    model.fit(columns.fit_transform(rows), labels)
    _log.info("words: %d examples, %d positive", len(rows), sum(labels))
    weights = zip(columns.get_feature_names_out(), model.coef_[0].round(3).tolist(), strict=True)
    return {word: weight for word, weight in weights if weight}


def _save(path: Path, weights: dict[str, Features]) -> None:
    path.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    bundled_weights.cache_clear()
