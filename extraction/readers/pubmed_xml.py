"""PubMed XML: articles and books, from E-utilities or from baseline and update files."""

from collections.abc import Callable, Iterator
from typing import IO, Any

from lxml import etree

from extraction.readers.markup import joined_runs
from extraction.readers.other_formats import refuse_error_reply
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import (
    BadRecord,
    Deletion,
    Entry,
    Record,
    checked_record,
    other_abstract,
)
from extraction.readers.xml_elements import elements, runs_of

ROOTS = (
    "PubmedArticleSet",
    "PubmedBookArticleSet",
    "MedlineCitationSet",
    "PubmedArticle",
    "PubmedBookArticle",
    "MedlineCitation",
)
_MATHML = "{http://www.w3.org/1998/Math/MathML}*"
_CITATIONS = ("MedlineCitation", "BookDocument")
_WRAPPERS = ("PubmedArticle", "PubmedBookArticle")


def _texts_at(path: str) -> Callable[[etree._Element], Any]:
    return etree.XPath(f"{path}/text()", smart_strings=False)


_TYPES = _texts_at("Article/PublicationTypeList/PublicationType")
_MESH = _texts_at("MeshHeadingList/MeshHeading/DescriptorName")
_LISTED_DOI = _texts_at("(. | ../PubmedData)/ArticleIdList/ArticleId[@IdType = 'doi']")
_PMCID = _texts_at("../PubmedData/ArticleIdList/ArticleId[@IdType = 'pmc']")
_LOCATED_DOI = _texts_at("Article/ELocationID[@EIdType = 'doi' and not(@ValidYN = 'N')]")


def read_pubmed_xml(file: IO[bytes]) -> Iterator[Entry]:
    """Streams. A file that breaks off yields its whole records first, then raises."""
    tags = (*_WRAPPERS, *_CITATIONS, "DeleteCitation", "DeleteDocument", "ERROR")
    for number, element in enumerate(elements(file, tags), 1):
        if element.tag == "ERROR":
            refuse_error_reply(_text(element))
        if element.tag.startswith("Delete"):
            pmids = (parse_pmid(_text(pmid)) for pmid in element.iter("PMID"))
            yield from (Deletion(int(pmid)) for pmid in pmids if pmid)
        else:
            yield _record(f"Record {number}", next(element.iter(*_CITATIONS), element))


def _record(where: str, citation: etree._Element) -> Record | BadRecord:
    def first(*paths: str) -> str:
        return next(filter(None, (_text(citation.find(path)) for path in paths)), "")

    version = next((pmid.get("Version", "") for pmid in citation.iterchildren("PMID")), "")
    sections = citation.findall("Article/Abstract/AbstractText") or citation.findall(
        "Abstract/AbstractText"
    )
    english = (
        other.findall("AbstractText")
        for other in citation.iterchildren("OtherAbstract")
        if other.get("Language", "eng") == "eng"
    )
    return checked_record(
        where,
        title=first(
            "Article/ArticleTitle", "Article/VernacularTitle", "ArticleTitle", "Book/BookTitle"
        ),
        abstract=_joined(sections) or other_abstract(map(_joined, english)),
        pmid=first("PMID"),
        journal=first("Article/Journal/ISOAbbreviation", "Article/Journal/Title", "Book/BookTitle"),
        date=first(
            "Article/Journal/JournalIssue/PubDate/Year",
            "Article/Journal/JournalIssue/PubDate/MedlineDate",
            "Book/PubDate/Year",
        ),
        types="\n".join(_TYPES(citation)),
        doi=" ".join(_LISTED_DOI(citation) or _LOCATED_DOI(citation)),
        pmcid=next(iter(_PMCID(citation)), ""),
        links=(
            (link.get("RefType", ""), link.findtext("PMID", ""))
            for link in citation.iterfind("CommentsCorrectionsList/CommentsCorrections")
        ),
        mesh=_MESH(citation),
        version=int(version) if version.isdecimal() and len(version) < 5 else 0,
        is_from_pubmed=True,
    )


def _joined(sections: list[etree._Element]) -> str:
    return " ".join(filter(None, map(_section, sections)))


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
    return " ".join(joined_runs(runs_of(element, lambda one: one.tag == "sup")).split())
