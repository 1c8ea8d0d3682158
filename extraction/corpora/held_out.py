"""Keeps the documents of every test set out of every recipe."""

import lzma
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from extraction.tiers.fcg.counting.known_documents import KnownDocuments


def held_out_documents(data: Path) -> KnownDocuments:
    return KnownDocuments.of(_test_texts(data))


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
