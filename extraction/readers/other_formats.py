"""Names the files that no reader takes. As prose, each would become a false abstract."""

import csv
import re
from collections.abc import Set
from typing import NoReturn

from lxml import etree

from extraction.errors import UserError
from extraction.readers.lines import CONTROLS

_READABLE = (
    "PubMed's downloads, RIS, BibTeX, EndNote XML, PubTator, BioC, JATS, PDF, tables, JSON, lists"
    " of PubMed IDs, Word documents and plain text can be read."
)
_BINARY = (
    (b"\xd0\xcf\x11\xe0", "an old Office file, or one with a password (save it as .docx or .xlsx)"),
    (b"BZh9", "a bzip2 archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive (make it a ZIP archive)"),
    (b"Rar!\x1a", "a RAR archive (make it a ZIP archive)"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
)
_TEXT = (
    ("an RTF document", r"\A\s*\{\\rtf"),
    ("an EndNote tagged file (export it as RIS)", r"^%0 \w.*\n%[A-Z]"),
    ("a Web of Science tagged file (export it as RIS)", r"^PT [JBSP]\n(AU|TI|BE) "),
    ("a BioGRID table of interactions", r"\A#?BioGRID Interaction ID\t"),
    (
        "a PSI-MITAB table of interactions",
        r"(?i)\A#?ID(\(s\))? interactor A\t|\A[\w/ -]+:\S+\t[\w/ -]+:\S+\t.*\tpsi-mi:",
    ),
    ("PubMed XML with other text before it (remove that text)", r"^\s*<PubmedArticle(Set)?>"),
    ("a FASTA file", r"\A>.*\n[A-Z]{40}"),
)
_XML_ROOTS = {
    "eSearchResult": "a search reply from NCBI, with no abstracts (give the search itself)",
    "eSummaryResult": "a summary reply from NCBI, with no abstracts",
    "html": "a web page",
    "entrySet": "PSI-MI XML",
}


def refuse(name: str) -> NoReturn:
    raise UserError(f"This looks like {name}. {_READABLE}")


def refuse_by_signature(start: bytes) -> None:
    for magic, name in _BINARY:
        if start.startswith(magic):
            refuse(name)
    if re.match(rb"(?i)\W*<!doctype html>", start):  # too seldom well-formed to have a root
        refuse(_XML_ROOTS["html"])


def refuse_binary(start: str) -> None:
    """Text may have a stray control character, as for a degree sign, or be padded with zeros."""
    text = start[:4000].rstrip("\0") or start
    if len(CONTROLS.findall(text)) > 2 + len(text) // 20:
        refuse("a binary file")


def refuse_timeline(start: str) -> None:
    if re.search(r"(?im)^\W{0,3}year\W{1,3}count\W*$", start[:4000]):
        raise UserError(
            "This is PubMed's timeline of results by year, and holds no PubMed ID."
            " Give the search itself."
        )


def refuse_other_text(start: str) -> None:
    refuse_timeline(start)
    for name, signature in _TEXT:
        if re.search(signature, start[:4000], re.MULTILINE):
            refuse(name)


def refuse_unnamed_table(start: list[str]) -> None:
    lines = [line[:4000] for line in start if line.strip()][:5]
    for delimiter in "\t|,;":
        widths = {len(row) for row in csv.reader(lines, delimiter=delimiter)}
        # In prose, a space follows the comma.
        is_packed = all(re.match(rf"[^{delimiter}]{{0,40}}[{delimiter}]\S", line) for line in lines)
        if is_packed and len(widths) == 1 and (len(lines) > 1 or delimiter == "\t"):
            refuse_table()


def refuse_table() -> NoReturn:
    raise UserError(
        "This looks like a table, but no column is headed PMID or Abstract. Add such a heading."
    )


def refuse_json_reply(keys: Set[str]) -> None:
    """Nothing of the reply is repeated: it may hold an API key."""
    if keys & {"error", "detail"}:
        service = "NCBI" if "api-key" in keys else "a web service"
        raise UserError(f"This is an error reply from {service}, not abstracts. Download again.")
    if "esearchresult" in keys:
        refuse(_XML_ROOTS["eSearchResult"])


def refuse_error_reply(message: str) -> NoReturn:
    raise UserError(f"This is an error reply from NCBI, not abstracts: {message[:200]}")


def refuse_xml(root: etree._Element) -> NoReturn:
    if message := root.findtext(".//ERROR"):
        refuse_error_reply(message)
    tag = root.tag.rpartition("}")[2]
    refuse(
        _XML_ROOTS.get(tag) or f"XML, but not PubMed's, JATS or BioC: it starts with <{tag[:60]}>"
    )
