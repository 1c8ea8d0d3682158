"""JATS, as PMC, Europe PMC, publishers and bioRxiv write it."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from lxml import etree

from extraction.readers.full_text.citations import NUMBERS, bracketed, marked
from extraction.readers.full_text.licences import licence_of
from extraction.readers.full_text.outline import Outline
from extraction.readers.full_text.titles import kind_of, label_of
from extraction.readers.markup import joined_runs
from extraction.readers.other_formats import refuse_error_reply
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import BadRecord, Entry, Record, Remark, checked_record
from extraction.readers.sections import SectionType
from extraction.readers.xml_elements import elements

ROOTS = ("article", "pmc-articleset", "OAI-PMH")
WITHOUT_BODY = "Articles whose XML has no body, as when the publisher withholds it"
_Element = etree._Element
_FLOATS = {
    "fig": SectionType.FIGURE,
    "table-wrap": SectionType.TABLE,
    "supplementary-material": SectionType.OTHER,
}
_HOLDS_PARAGRAPHS = ("list", "list-item", "disp-quote", "statement", "def-list", "def-item", "def")
_NOT_RUNNING_TEXT = {
    *(*_FLOATS, "fig-group", "table-wrap-group", "boxed-text", "fn", "disp-formula", "ref-list"),
    *("object-id", "tex-math", "annotation", "alt-text", "media", "graphic", "array"),
}
_APART = {"p", "break", "title", "label", "term", "disp-formula", *_HOLDS_PARAGRAPHS}
_SERVICE_LINE = re.compile(
    r"(?i)DOI: ?\S+|click here (for|to) .*|\([0-9.]+ [KM]B \w+\)|\((TIFF?|PDF|EPS|DOCX?|XLSX?)\)"
)
_TYPES = {
    "review-article": "Review",
    "systematic-review": "Review",
    "correction": "Published Erratum",
    "retraction": "Retraction of Publication",
    "expression-of-concern": "Expression of Concern",
    "preprint": "Preprint",
}
_LINKS = {
    "retracted-article": "RetractionOf",
    "retraction-forward": "RetractionIn",
    "corrected-article": "ErratumFor",
}
_HREF = "{http://www.w3.org/1999/xlink}href"


def read_jats(file: IO[bytes]) -> Iterator[Entry]:
    tags = ("{*}article", "Reply", "{*}error", "ERROR")
    for number, element in enumerate(elements(file, tags), 1):
        for one in element.iter("{*}*"):
            one.tag = one.tag.rpartition("}")[2]
        if element.tag == "ERROR":
            refuse_error_reply(_text(element))
        elif element.tag != "article":
            yield BadRecord(f"PMC answered: {(element.get('error') or _text(element))[:200]}")
        else:
            yield (record := _article(f"Article {number}", element))
            if isinstance(record, Record) and not record.body:
                yield Remark(WITHOUT_BODY)


def _article(where: str, article: _Element) -> Record | BadRecord:
    """A `sub-article` holds the reviewers' letters, which are not the paper."""
    if (about := article.find("front/article-meta")) is None:
        return BadRecord(f"{where} has no <article-meta>, so it is not JATS.")
    outline = Outline()
    for part in article.xpath("body | back/sec | back/app-group/app"):  # type: ignore[union-attr]
        _section(part, outline, 0 if part.tag == "body" else 1)  # type: ignore[arg-type,union-attr]
    if article.find("body") is not None:
        for part in article.iterchildren("body", "back", "floats-group", "floats-wrap"):
            for one in part.iter(*_FLOATS):
                _legend(one, outline)
    return outline.added_to(_front(where, article, about), where, "xml")


def _front(where: str, article: _Element, about: _Element) -> Record | BadRecord:
    ids = {one.get("pub-id-type"): _text(one) for one in about.findall("article-id")[::-1]}
    names = ("journal-id[@journal-id-type='iso-abbrev']", "journal-id[@journal-id-type='nlm-ta']")
    journals = (article.find(f"front/journal-meta//{name}") for name in (*names, "journal-title"))
    dates = about.findall("pub-date[@pub-type='ppub']/year") + about.findall("pub-date/year")
    subjects = about.iterfind("article-categories//subj-group[@subj-group-type='heading']/subject")
    record = checked_record(
        where,
        title=_text(about.find("title-group/article-title"), cites=False),
        abstract=_abstract(about),
        pmid=parse_pmid(ids.get("pmid", "")) or "",
        journal=next(filter(None, map(_text, journals)), ""),
        date=" ".join(map(_text, dates)),
        types="\n".join([_TYPES.get(article.get("article-type", ""), ""), *map(_text, subjects)]),
        doi=ids.get("doi", ""),
        pmcid=next((ids[key] for key in ("pmcid", "pmc", "pmc-uid", "pmcaid") if key in ids), ""),
        links=(
            (_LINKS.get(one.get("related-article-type", ""), ""), one.get(_HREF, ""))
            for one in about.iterfind("related-article[@ext-link-type='pubmed']")
        ),
    )
    if isinstance(record, BadRecord):
        return record
    terms = about.findall(".//license") or about.findall(".//copyright-statement")
    addresses = (one.get(_HREF, "") for term in terms for one in term.iter("*"))
    return replace(record, licence=licence_of(" ".join(map(_text, terms)), " ".join(addresses)))


def _abstract(about: _Element) -> str:
    """Others are for lay readers or the table of contents."""
    usual = (None, "abstract", "main", "structured")
    abstracts = [one for one in about.findall("abstract") if one.get("abstract-type") in usual]
    parts = []
    for one in abstracts[0].iter("title", "p") if abstracts else ():
        text = _text(one)
        if next(one.iterancestors("p", *_NOT_RUNNING_TEXT), None) is not None:
            continue
        if one.tag == "p" and not _SERVICE_LINE.fullmatch(text):
            parts.append(text)
        elif one.tag == "title" and text and one.getparent() is not abstracts[0]:
            parts.append(f"{text.rstrip(':.')}:")
    return " ".join(filter(None, parts))


def _section(section: _Element, outline: Outline, level: int) -> None:
    if level:
        given = section.get("sec-type", "").replace("|", " and ").replace("-", " ")
        outline.heading(_text(section.find("title")), level, kind_of(given))
    _paragraphs(section, outline, level)


def _paragraphs(parent: _Element, outline: Outline, level: int) -> None:
    for child in parent.iterchildren("p", "sec", "boxed-text", *_HOLDS_PARAGRAPHS):
        if child.tag == "sec":
            _section(child, outline, level + 1)
        elif child.tag != "p":
            _paragraphs(child, outline, level + 1)
        elif not _SERVICE_LINE.fullmatch(text := _text(child)):
            outline.paragraph(text)


def _legend(element: _Element, outline: Outline) -> None:
    caption = [_text(one) for one in element.iterfind("caption/*")]
    caption = caption or [_text(element.find("caption"))]
    named = label_of(_text(element.find("label")) or caption[0])
    if element.tag == "supplementary-material" and not named:
        return
    rows = (
        " | ".join(filter(None, map(_text, row.iter("td", "th")))) for row in element.iter("tr")
    )
    notes = map(_text, element.iterfind("table-wrap-foot//p"))
    lines = (line for line in (*caption, *rows, *notes) if not _SERVICE_LINE.fullmatch(line))
    outline.legend(*named or (_FLOATS[element.tag], ""), lines)


def _text(element: _Element | None, *, cites: bool = True) -> str:
    if element is None:
        return ""
    return bracketed(" ".join(joined_runs(_runs(element, cites, raised=False)).split()))


def _runs(element: _Element, cites: bool, *, raised: bool) -> Iterator[tuple[str, bool]]:
    yield element.text or "", raised
    for child in element:
        if isinstance(child, etree._Entity):  # its DTD is never loaded, but has HTML's names
            yield html.unescape(child.text or ""), raised
        elif isinstance(child.tag, str):
            yield " " * (child.tag in _APART), raised
            yield from _inline(child, cites, raised=raised)
            yield " " * (child.tag in _APART), raised
        yield child.tail or "", raised


def _inline(element: _Element, cites: bool, *, raised: bool) -> Iterator[tuple[str, bool]]:
    kind = element.get("ref-type", "") if element.tag == "xref" else ""
    if element.tag in _NOT_RUNNING_TEXT or kind in ("fn", "table-fn", "author-notes"):
        return
    if element.tag == "xref" and not cites:
        return
    whole = "".join(map(str, element.itertext())) if element.tag in ("xref", "sup", "math") else ""
    holds_citation = element.tag == "sup" and element.find(".//xref[@ref-type='bibr']") is not None
    if element.tag == "math":  # its indentation is not part of the text
        yield "".join(_formula(element)), raised
    elif kind == "bibr" or (holds_citation and NUMBERS.fullmatch(" ".join(whole.split()))):
        yield marked(" ".join(whole.split())), False
    else:
        is_raised = raised or (element.tag == "sup" and not holds_citation)
        yield from _runs(element, cites, raised=is_raised)


def _formula(math: _Element) -> Iterator[str]:
    return ((part.text or "").strip() for part in math.iter("mi", "mo", "mn", "mtext"))
