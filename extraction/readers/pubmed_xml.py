"""PubMed XML: articles and books, from E-utilities or from baseline and update files."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from extraction.errors import UserError
from extraction.readers.record import BadRecord, Record, checked_record

_ROOTS = ("PubmedArticleSet", "MedlineCitationSet", "PubmedArticle", "PubmedBookArticleSet")
_CITATIONS = ("MedlineCitation", "BookDocument")
_MATHML = "{http://www.w3.org/1998/Math/MathML}*"


def read_pubmed_xml(file: IO[bytes]) -> Iterator[Record | BadRecord]:
    """Streams. A file that breaks off yields its whole records first, then raises."""
    events = etree.iterparse(
        file, tag=_CITATIONS, resolve_entities=False, no_network=True, load_dtd=False
    )
    count = 0
    try:
        for count, (_, citation) in enumerate(events, 1):
            yield _record(f"Record {count}", citation)
            _forget_earlier(citation)
    except etree.XMLSyntaxError as error:
        raise UserError(
            f"The XML is damaged or cut off after {count:,} records: {error.msg}"
        ) from None
    root = events.root
    if not count and (message := root.findtext(".//ERROR")):
        raise UserError(f"This is an error reply from NCBI, not abstracts: {message[:200]}")
    if not count and root.tag not in _ROOTS:
        raise UserError(f"This is XML, but not PubMed's: it starts with <{root.tag[:60]}>.")


def _record(where: str, citation: etree._Element) -> Record | BadRecord:
    def first(*paths: str) -> str:
        return next(filter(None, (_text(citation.find(path)) for path in paths)), "")

    sections = citation.findall("Article/Abstract/AbstractText") or citation.findall(
        "Abstract/AbstractText"
    )
    return checked_record(
        where,
        title=first(
            "Article/ArticleTitle", "Article/VernacularTitle", "ArticleTitle", "Book/BookTitle"
        ),
        abstract=" ".join(filter(None, map(_section, sections))),
        pmid=first("PMID"),
        journal=first("Article/Journal/ISOAbbreviation", "Article/Journal/Title", "Book/BookTitle"),
        date=first(
            "Article/Journal/JournalIssue/PubDate/Year",
            "Article/Journal/JournalIssue/PubDate/MedlineDate",
            "Book/PubDate/Year",
        ),
    )


def _section(section: etree._Element) -> str:
    label, text = section.get("Label", "").strip(), _text(section)
    return f"{label}: {text}" if text and label not in ("", "UNLABELLED") else text


def _text(element: etree._Element | None) -> str:
    """All the text, whatever inline markup it is in."""
    if element is None:
        return ""
    for formula in element.iter(_MATHML):  # its indentation is not part of the text
        formula.text = (formula.text or "").strip()
        for part in formula:
            part.tail = (part.tail or "").strip()
    return " ".join("".join(map(str, element.itertext())).split())


def _forget_earlier(citation: etree._Element) -> None:
    """Keeps memory flat: lxml would otherwise hold the whole file."""
    for element in (citation, *citation.iterancestors()):
        while (parent := element.getparent()) is not None and element.getprevious() is not None:
            del parent[0]
