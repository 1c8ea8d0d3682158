"""Keeps the documents of every test set out of every recipe."""

import json
import lzma
import re
import tarfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from lxml import etree

from extraction.corpora.mentions import read_bc6pm
from extraction.tiers.fcg.counting.known_documents import KnownDocuments

_CITED_BY_DATABASES = ("bc6pm", "pathwaycommons", "string-sample")


def held_out_documents(data: Path) -> KnownDocuments:
    return KnownDocuments.of(_test_texts(data))


def unseen_documents(data: Path) -> KnownDocuments:
    """Also those that only the grounding learns from, in folds, and those kept for reading."""
    folded = ((one.pmid or "", one.text) for one in read_bc6pm(data))
    kept = ((one["pmid"], "") for one in kept_for_reading(data))
    return KnownDocuments.of(chain(_test_texts(data), folded, kept))


def kept_for_reading(data: Path) -> Iterator[dict[str, str]]:
    """One in twenty of the abstracts that interaction databases cite, for fresh samples."""
    with lzma.open(data / "unlabelled/abstracts-00.jsonl.xz", "rt", encoding="utf-8") as file:
        for record in map(json.loads, file):
            if record["source"] in _CITED_BY_DATABASES and int(record["pmid"] or 0) % 20 == 7:
                yield record


def _test_texts(data: Path) -> Iterator[tuple[str, str]]:
    for corpus in sorted(data.glob("ppi/*.xml")):
        for document in etree.parse(corpus).iter("document"):
            for sentence in document.iter("sentence"):
                yield document.get("PMID") or document.get("origId", ""), sentence.get("text", "")
    with lzma.open(data / "treebank/craft-test.conllu.xz", "rt", encoding="utf-8") as file:
        yield from re.findall(r"^# (?:newdoc id = (\d+)|text = (.*))$", file.read(), re.MULTILINE)
    for name in ("GNormPlus_Test", "BioRED_Dev"):
        with lzma.open(data / f"proteins/{name}.pubtator.xz", "rt", encoding="utf-8") as file:
            yield from re.findall(r"^(\d+)\|[ta]\|(.*)$", file.read(), re.MULTILINE)
    with tarfile.open(data / "proteins/bc2gm.tar.xz") as archive:
        for line in archive.extractfile("bc2gm/original-data/test/test.in") or ():
            yield "", line.decode().partition(" ")[2]
    with lzma.open(data / "ppi/regulatome-dev.jsonl.xz", "rt", encoding="utf-8") as file:
        yield from ((one["pmid"], one["text"]) for one in map(json.loads, file))
    yield from ((pmid, "") for pmid in (data / "excluded-pmids.txt").read_text().split())
