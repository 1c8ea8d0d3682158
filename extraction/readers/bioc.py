"""BioC, as XML or JSON, and PubTator3's variant of the JSON."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import IO, Any

from lxml import etree

from extraction.readers.annotations import Mark, annotated
from extraction.readers.full_text.citations import citation_finder
from extraction.readers.full_text.licences import licence_of
from extraction.readers.full_text.outline import LONGEST_BODY, too_long
from extraction.readers.full_text.passages import Passage, outline_of
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import LONGEST_TEXT, BadRecord, Entry, Record, checked_record
from extraction.readers.xml_elements import elements

ROOTS = ("collection",)
_Json = dict[str, Any]
_GENE_KEYS = ("identifier", "ncbi gene", "ncbi_gene", "geneid", "gene_id")


def read_bioc_xml(file: IO[bytes]) -> Iterator[Entry]:
    source, number = "", 0
    for element in elements(file, ("source", "document")):
        if element.tag == "source":
            source = element.text or ""
        else:
            number += 1
            yield from _document(f"Document {number}", _as_json(element), source)


def is_bioc(value: object) -> bool:
    return isinstance(value, dict) and bool({"documents", "PubTator3", "passages"} & value.keys())


def read_bioc_json(where: str, value: _Json) -> Iterator[Entry]:
    """A collection, or a single document."""
    documents = value.get("documents", value.get("PubTator3"))
    if not isinstance(documents, list):
        yield from _document(where, value, str(value.get("source")))
        return
    for number, document in enumerate(documents, 1):
        yield from _document(f"Document {number}", document, str(value.get("source")))


def _as_json(element: etree._Element) -> _Json:
    value: _Json = {"infons": {}, "offset": element.get("offset")}
    for child in element.iterchildren("*"):
        if child.tag == "infon":
            value["infons"][child.get("key", "")] = child.text
        elif child.tag in ("id", "offset", "text"):
            value[child.tag] = "".join(map(str, child.itertext()))
        else:
            value.setdefault(f"{child.tag}s", []).append(_as_json(child))
    return value


def _document(where: str, document: _Json, source: str) -> list[Entry]:
    try:
        return list(_entries(where, document, source))
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
        return [BadRecord(f"{where} is not valid BioC.")]


def _entries(where: str, document: _Json, source: str) -> Iterator[Entry]:
    passages = document.get("passages") or []
    titles = [one for one in passages if _kind(one) in ("title", "front")][:1]
    others = [one for one in passages if not titles or one is not titles[0]]
    abstracts = [one for one in others if _kind(one).startswith("abstract")]
    is_full_text = any(_kind(one) == "front" for one in passages)
    if not abstracts and not is_full_text:
        abstracts = others
    in_abstract = set(map(id, abstracts))
    rest = [one for one in others if id(one) not in in_abstract]
    title, title_marks = _joined(titles, 0)
    abstract, marks = _joined(abstracts, len(title) + 1)
    about = _infons(document) | (_infons(titles[0]) if titles else {})
    record = checked_record(
        where,
        title,
        abstract,
        pmid=str(document.get("pmid") or about.get("article-id_pmid") or about.get("pmid") or "")
        or ("" if is_full_text else _id_as_pmid(str(document.get("id")), source)),
        journal=str(document.get("journal") or re.split(r"[.;]", about.get("journal", ""))[0])
        or about.get("journal-title", ""),
        pmcid=about.get("article-id_pmc") or str(document.get("pmcid") or ""),
        date=about.get("year", ""),
        doi=about.get("article-id_doi") or about.get("doi") or about.get("journal", ""),
    )
    if isinstance(record, Record) and rest:
        record = replace(record, licence=licence_of(about.get("license", "")))
        record, in_body = _with_body(where, record, rest)
        marks += in_body
    yield from annotated(record, title_marks + marks)


def _with_body(
    where: str, front: Record, passages: list[_Json]
) -> tuple[Record | BadRecord, list[Mark]]:
    given = [(_infons(one), *_joined([one], 0)) for one in passages]
    given = [one for one in given if one[0].get("type") != "ref"]
    if sum(len(text) for _, text, _ in given) > 2 * LONGEST_BODY:
        return too_long(where, front), []
    with_citations = citation_finder(" ".join(text for _, text, _ in given))
    parts = [
        Passage(
            kind := about.get("type", "").lower(),
            about.get("section_type", ""),
            about.get("id", ""),
            text if kind == "table" else with_citations(text),
        )
        for about, text, _ in given
    ]
    record = outline_of(parts).added_to(front, where, "xml")
    if isinstance(record, BadRecord):
        return record, []
    lines, marks = record.paragraphs, list[Mark]()
    starts = dict(
        zip(lines, accumulate((len(line) + 1 for line in lines), initial=0), strict=False)
    )
    for part, (_, text, own) in zip(parts, given, strict=True):
        if (line := " ".join(part.text.split())) in starts and starts[line] >= record.body_start:
            marks += (_moved(mark, text, line, starts[line]) for mark in own)
    return record, marks


def _moved(mark: Mark, old: str, new: str, start: int) -> Mark:
    """To the same occurrence of its name, in a paragraph whose citations were rewritten."""
    if not mark.name or mark.start < 0 or not old.startswith(mark.name, mark.start):
        return mark._replace(start=-1)
    *before, after = new.split(mark.name, old.count(mark.name, 0, mark.start) + 1)
    return mark._replace(start=start + len(new) - len(after) - len(mark.name) if before else -1)


def _id_as_pmid(key: str, source: str) -> str:
    """Other corpora number their documents from 1, and PMC uses numbers of its own."""
    is_pubmed = re.search("(?i)pubmed|pubtator", source) or (len(key) > 4 and "PMC" not in source)
    return (parse_pmid(key) or "") if is_pubmed else ""


def _joined(passages: list[_Json], start: int) -> tuple[str, list[Mark]]:
    """The passages with a space between them, and their marks, where the text goes at `start`."""
    texts, marks = list[str](), list[Mark]()
    for passage in passages:
        for part in [passage] if passage.get("text") else passage.get("sentences") or []:
            if text := part.get("text"):
                texts.append(text)
                if len(text) <= LONGEST_TEXT:  # else it is refused, and each mark costs its length
                    marks += _marks(part, start)
                start += len(text) + 1
    return " ".join(texts), marks


def _marks(part: _Json, start: int) -> Iterator[Mark]:
    text = part["text"]
    for annotation in part.get("annotations") or []:
        if len(locations := annotation.get("locations") or []) != 1:
            continue  # a name in pieces has no span
        name, about = str(annotation.get("text") or ""), _infons(annotation)
        offset = int(locations[0]["offset"]) - int(part.get("offset") or 0)
        if offset > 0 and not text.startswith(name, offset):  # the standard counts bytes
            offset = len(text.encode(errors="replace")[:offset].decode(errors="ignore"))
        identifier = next((about[key] for key in _GENE_KEYS if key in about), "")
        yield Mark(start + offset if offset >= 0 else -1, name, about.get("type", ""), identifier)


def _kind(passage: _Json) -> str:
    return _infons(passage).get("type", "").lower()


def _infons(part: _Json) -> dict[str, str]:
    infons = part.get("infons") or {}
    return {key.lower(): str(value) for key, value in infons.items() if value is not None}
