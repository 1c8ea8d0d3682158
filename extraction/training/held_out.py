"""Keeps the documents of every test set out of every recipe."""

import lzma
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from extraction.text.sentences import split_sentences
from extraction.text.spans import Span

# Shorter sentences ("Statistical analysis") recur in unrelated papers.
_FINGERPRINT_LETTERS = 60
_NOT_A_LETTER = re.compile("[^a-z]+")


class HeldOut:
    """Knows test documents by PMID and, since some corpora give none, by their sentences."""

    def __init__(self, data: Path) -> None:
        self._pmids: set[str] = set()
        self._fingerprints: set[str] = set()
        for pmid, text in _test_texts(data):
            self._pmids.add(pmid)
            self._fingerprints.update(fingerprints(text))
        self._pmids.discard("")

    def covers(self, pmid: str | None, text: str) -> bool:
        return pmid in self._pmids or not self._fingerprints.isdisjoint(fingerprints(text))


def fingerprints(text: str) -> Iterator[str]:
    for sentence in split_sentences(text, Span(0, len(text))):
        letters = _NOT_A_LETTER.sub("", sentence.of(text).lower())
        if len(letters) >= _FINGERPRINT_LETTERS:
            yield letters[:_FINGERPRINT_LETTERS]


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
