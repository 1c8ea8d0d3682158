"""The labelled documents that the networks learn from, and those that they never see."""

import json
import lzma
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from extraction.corpora.biorelex import read_biorelex
from extraction.corpora.documents import Document
from extraction.corpora.regulatome import NamedPairs, read_named_pairs, read_regulatome
from extraction.corpora.standoff import read_standoff
from extraction.corpora.unified_xml import read_sentences
from extraction.tiers.fcg.counting.known_documents import KnownDocuments
from extraction.tiers.learned.classes import EFFECTS, MODIFICATIONS, PHYSICAL, UNASSERTED

_BINDING_AND_EFFECTS = ("binding", *EFFECTS, *UNASSERTED)
_EPIGENETIC = [one for one in MODIFICATIONS if one not in ("sumoylation", "modification")]


class Source(NamedTuple):
    name: str
    documents: list[Document]
    share: float  # of its sentences in each pass


def sources(data: Path) -> list[Source]:
    """Each is read in the style of its place here. The first is the style that is shipped."""
    ppi, events = data / "ppi", data / "proteins/bionlp-st.tar.xz"
    everything = (*PHYSICAL, *EFFECTS, *UNASSERTED)
    listed: list[tuple[str, Iterable[Document], float]] = [
        ("RegulaTome", read_regulatome(ppi / "regulatome-train.jsonl.xz"), 1),
        ("ComplexTome", read_standoff(ppi / "complextome-silver.tar.xz", "", ["binding"]), 0.8),
        ("BioRelEx", read_biorelex(ppi / "biorelex-train.json.xz"), 0.8),
        ("PC", read_standoff(ppi / "bionlp-2013-pc.tar.xz", "", everything), 0.6),
        ("CG", read_standoff(ppi / "bionlp-2013-cg.tar.xz", "", _BINDING_AND_EFFECTS), 0.3),
        ("GE", read_standoff(events, "bionlp-st/2013-ge", _BINDING_AND_EFFECTS), 0.5),
        ("EPI", read_standoff(events, "bionlp-st/2011-epi", _EPIGENETIC), 0.5),
    ]
    unseen = unseen_documents(data)
    return [
        Source(name, [one for one in own if not unseen.covers(one.pmid, one.text)], share)
        for name, own, share in listed
    ]


def calibration_documents(data: Path) -> list[NamedPairs]:
    """A sixth of RegulaTome's training part, for the scores and the thresholds."""
    judged = judged_documents(data)
    return [
        one
        for one in read_named_pairs(data / "ppi/regulatome-train.jsonl.xz")
        if _one_in(6, one.pmid) and not judged.covers(one.pmid, one.text)
    ]


def is_for_reading(pmid: str | None) -> bool:
    """One abstract in twenty stays fresh, for samples of what is found."""
    return int(pmid or 0) % 20 == 7


@cache
def unseen_documents(data: Path) -> KnownDocuments:
    own = KnownDocuments.of(one[:2] for one in calibration_documents(data))
    judged = judged_documents(data)
    return KnownDocuments(own.pmids | judged.pmids, own.fingerprints | judged.fingerprints)


@cache
def judged_documents(data: Path) -> KnownDocuments:
    return KnownDocuments.of(_judged_texts(data))


def abstracts(data: Path) -> Iterator[dict[str, Any]]:
    with lzma.open(data / "unlabelled/abstracts-00.jsonl.xz") as lines:
        yield from map(json.loads, lines)


def _judged_texts(data: Path) -> Iterator[tuple[str, str]]:
    excluded = set((data / "excluded-pmids.txt").read_text().split())
    yield from ((pmid, "") for pmid in excluded)
    # Their text too, since some corpora give no PMIDs.
    for one in abstracts(data):
        if one["pmid"] in excluded:
            yield "", f"{one['title']} {one['abstract']}"
    yield from (one[:2] for one in read_regulatome(data / "ppi/regulatome-dev.jsonl.xz"))
    yield from (one[:2] for one in read_biorelex(data / "ppi/biorelex-dev.json.xz"))
    yield from (one[:2] for one in read_sentences(sorted(data.glob("ppi/*.xml"))))


def _one_in(count: int, pmid: str) -> bool:
    return zlib.crc32(pmid.encode()) % count == 0
