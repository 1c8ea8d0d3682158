"""Whole articles, and what curators recorded for papers."""

import csv
import io
import lzma
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from extraction.readers import read_records
from extraction.readers.full_text.outline import Outline
from extraction.readers.full_text.titles import kind_of
from extraction.readers.record import Record

CURATED, MARKED = "fulltext/curated.tar.xz", "methods/marked.tar.xz"
Recorded = dict[str, set[frozenset[str]]]  # pairs of proteins, by PMID
_LONGEST_HEADING = 120


def articles_in(archive: Path) -> list[Record]:
    files = (io.BytesIO(content) for _, content in _members(archive, "xml"))
    return [one for file in files for one in read_records(file) if isinstance(one, Record)]


def curated_pairs(data: Path) -> Recorded:
    """By HGNC ID."""
    [(_, table)] = _members(data / CURATED, "pairs.tsv")
    return _recorded(table.decode().splitlines())


def database_pairs(data: Path) -> Recorded:
    """By human symbol or UniProt ID."""
    with lzma.open(data / "ppi/database-pairs.tsv.xz", "rt", encoding="utf-8") as file:
        return _recorded(file)


def marked_methods(data: Path) -> dict[str, set[str]]:
    return {
        Path(name).stem: {f"MI:{id}" for id in re.findall(r'"PSIMI">(\d+)', content.decode())}
        for name, content in _members(data / MARKED, "xml")
    }


def with_body(record: Record, paragraphs: Iterable[str]) -> Record | None:
    """From paragraphs without markup, among which headings stand."""
    outline = Outline()
    for paragraph in paragraphs:
        if len(paragraph) < _LONGEST_HEADING and not paragraph.endswith("."):
            outline.heading(paragraph, level=1 if kind_of(paragraph) else 2)
        else:
            outline.paragraph(paragraph)
    whole = outline.added_to(record, "", "xml")
    return whole if isinstance(whole, Record) else None


def _members(archive: Path, ending: str) -> list[tuple[str, bytes]]:
    with tarfile.open(archive) as opened:
        files = ((one.name, opened.extractfile(one)) for one in opened if one.name.endswith(ending))
        return sorted((name, file.read()) for name, file in files if file)


def _recorded(lines: Iterable[str]) -> Recorded:
    pairs = defaultdict(set)
    for row in csv.DictReader(lines, delimiter="\t"):
        pairs[row["pmid"]].add(frozenset((row["a"], row["b"])))
    return dict(pairs)
