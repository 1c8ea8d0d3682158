"""Reads the corpora of protein mentions into one shape."""

import json
import lzma
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from extraction.proteins.tags import Name
from extraction.readers.record import Record
from extraction.text.spans import Span

# Whether each label that counts is of the tagger's second kind. In JNLPBA's style that kind is
# DNA and RNA; elsewhere it is a family or a complex.
_SECOND_KIND = {
    "Gene": False,
    "GeneOrGeneProduct": False,
    "Protein": False,
    "protein": False,
    "Gene_or_gene_product": False,
    "FamilyName": True,
    "Complex": True,
    "DNA": True,
    "RNA": True,
}


class Labelled(NamedTuple):
    pmid: str | None
    text: str
    names: list[Name]
    genes: Mapping[Span, list[str]] = {}  # NCBI Gene IDs, some as "12506(Tax:10090)"


def training_corpora(data: Path) -> dict[str, list[Labelled]]:
    """The training documents of each annotation style."""
    return {
        "gnormplus": [
            *read_pubtator(data, "GNormPlus_Train"),
            *read_pubtator(data, "NLMgene_Train"),
        ],
        "biored": [*read_pubtator(data, "BioRED_Train"), *read_pubtator(data, "DrugProt_Test")],
        "bc2gm": list(read_bc2gm(data, "train")),
        "jnlpba": list(_read_standoff(data, "proteins/jnlpba", "standoff/train/", ".ann")),
        # REL is left out: its abstracts are JNLPBA's.
        "bionlp": list(_read_standoff(data, "proteins/bionlp-st", "-(epi|id|ge)/", ".a1")),
        "pathways": [
            *_read_standoff(data, "ppi/bionlp-2013-pc", "/", ".a1"),
            *_read_standoff(data, "ppi/bionlp-2013-cg", "/", ".a1"),
        ],
    }


def read_pubtator(data: Path, corpus: str) -> Iterator[Labelled]:
    with lzma.open(data / f"proteins/{corpus}.pubtator.xz", "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for title, abstract, *lines in (block.strip("\n").split("\n") for block in blocks):
        pmid, _, text = title.split("|", 2)
        text += " " + abstract.split("|", 2)[2]
        rows = [row for line in lines if len(row := line.split("\t")) > 4]
        names = [
            Name(Span(int(start), int(end)), _SECOND_KIND[label])
            for _, start, end, _, label, *_ in rows
            if label in _SECOND_KIND
        ]
        genes = {
            Span(int(row[1]), int(row[2])): re.findall(r"\d+(?:\(Tax:\d+\))?", row[5])
            for row in rows
            if len(row) > 5 and _SECOND_KIND.get(row[4]) is False
        }
        yield Labelled(pmid, text, names, genes)


def read_bc2gm(data: Path, part: str, labels: str = "GENE") -> Iterator[Labelled]:
    """`labels` may also be "ALTGENE", the other spans that its scoring accepts."""
    files = _archive(data, "proteins/bc2gm", f"original-data/{part}/")
    offsets = defaultdict(list)
    for line in files[f"bc2gm/original-data/{part}/{labels}.eval"].splitlines():
        identifier, span, _ = line.split("|", 2)
        offsets[identifier].append(tuple(map(int, span.split())))
    for line in files[f"bc2gm/original-data/{part}/{part}.in"].splitlines():
        identifier, text = line.split(" ", 1)
        # This corpus's offsets are inclusive and skip spaces.
        at = [position for position, letter in enumerate(text) if letter != " "]
        spans = [Span(at[first], at[last] + 1) for first, last in offsets[identifier]]
        yield Labelled(None, text, [Name(span, is_family=False) for span in spans])


def read_coneco(data: Path) -> Iterator[Labelled]:
    """Only complexes are marked. Its other part has the documents of RegulaTome dev."""
    return _read_standoff(data, "proteins/coneco", "coneco/train/", ".ann")


def read_bc6pm(data: Path) -> Iterator[Labelled]:
    """Only the genes that a curator found to interact are marked."""
    for document in _bc6pm_documents(data):
        genes = {
            Span(place["offset"], place["offset"] + place["length"]): re.findall(r"\d+", ids)
            for passage in document["passages"]
            for one in passage["annotations"]
            for place, ids in [(one["locations"][0], one["infons"]["NCBI GENE"])]
        }
        text = " ".join(passage["text"] for passage in document["passages"])
        yield Labelled(document["id"], text, [Name(span, False) for span in genes], genes)


def read_bc6pm_pairs(data: Path) -> Iterator[tuple[str, Record, set[frozenset[str]]]]:
    """Each PMID, with its text and the NCBI Gene IDs of the pairs that a curator recorded."""
    for document in _bc6pm_documents(data):
        title, abstract = (passage["text"] for passage in document["passages"])
        pairs = (relation["infons"] for relation in document["relations"])
        genes = {frozenset((pair["Gene1"], pair["Gene2"])) for pair in pairs}
        yield document["id"], Record(title, abstract), genes


def _bc6pm_documents(data: Path) -> list[dict[str, Any]]:
    with lzma.open(data / "ppi/BC6PM-train.bioc.json.xz", "rt", encoding="utf-8") as file:
        return [one for one in json.load(file)["documents"] if len(one["passages"]) == 2]


def _read_standoff(data: Path, corpus: str, folders: str, suffix: str) -> Iterator[Labelled]:
    files = _archive(data, corpus, folders)
    for path in sorted(path for path in files if path.endswith(suffix)):
        names = [
            Name(Span(int(start), int(end)), _SECOND_KIND[label])
            for label, start, end in re.findall(r"^T\d+\t(\w+) (\d+) (\d+)\t", files[path], re.M)
            if label in _SECOND_KIND
        ]
        pmid = re.search(r"(?:PMID-|coneco/\w+/)(\d+)", path)
        yield Labelled(pmid[1] if pmid else None, files[path.replace(suffix, ".txt")], names)


def _archive(data: Path, corpus: str, folders: str) -> dict[str, str]:
    with tarfile.open(data / f"{corpus}.tar.xz") as archive:
        return {
            member.name: file.read().decode()
            for member in archive
            if re.search(folders, member.name) and (file := archive.extractfile(member))
        }
