"""PubMed XML: articles and books, from E-utilities or from baseline and update files."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from extraction.readers.other_formats import refuse_error_reply
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import BadRecord, Deletion, Entry, Record, checked_record
from extraction.readers.xml_elements import elements

ROOTS = (
    "PubmedArticleSet",
    "PubmedBookArticleSet",
    "MedlineCitationSet",
    "PubmedArticle",
    "PubmedBookArticle",
    "MedlineCitation",
)
_MATHML = "{http://www.w3.org/1998/Math/MathML}*"
_LINKS = "CommentsCorrectionsList/CommentsCorrections"
_IS_RETRACTED = etree.XPath(
    "Article/PublicationTypeList/PublicationType[. = 'Retracted Publication']"
    f" | {_LINKS}[@RefType = 'RetractionIn' or @RefType = 'RetractedandRepublishedIn']"
)


def read_pubmed_xml(file: IO[bytes]) -> Iterator[Entry]:
    """Streams. A file that breaks off yields its whole records first, then raises."""
    tags = ("MedlineCitation", "BookDocument", "DeleteCitation", "DeleteDocument", "ERROR")
    for number, element in enumerate(elements(file, tags), 1):
        if element.tag == "ERROR":
            refuse_error_reply(_text(element))
        if element.tag.startswith("Delete"):
            pmids = (parse_pmid(_text(pmid)) for pmid in element.iter("PMID"))
            yield from (Deletion(int(pmid)) for pmid in pmids if pmid)
        else:
            yield _record(f"Record {number}", element)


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
        types="Retracted" if _IS_RETRACTED(citation) else "",
        retracts=map(_text, citation.iterfind(f"{_LINKS}[@RefType='RetractionOf']/PMID")),
    )


def _section(section: etree._Element) -> str:
    label, text = section.get("Label", "").strip(), _text(section)
    return f"{label}: {text}" if text and label not in ("", "UNLABELLED") else text


def _text(element: etree._Element | None) -> str:
    """All the text, whatever inline markup it is in."""
    if element is None:
        return ""
    if not len(element):
        return " ".join((element.text or "").split())
    for formula in element.iter(_MATHML):  # its indentation is not part of the text
        formula.text = (formula.text or "").strip()
        for part in formula:
            part.tail = (part.tail or "").strip()
    return " ".join("".join(map(str, element.itertext())).split())
