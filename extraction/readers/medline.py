"""MEDLINE, which PubMed calls its "PubMed" format and saves as .txt or .nbib."""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import zip_longest

from extraction.readers.pmids import cited_pmids
from extraction.readers.record import BadRecord, Record, checked_record, other_abstract
from extraction.readers.tagged import Field, Fields, read_tagged

SIGNATURE = re.compile(r"^ {0,4}PMID ?-[ \xa0]+\d", re.MULTILINE)
_FIELD_START = re.compile(r" {0,4}([A-Z][A-Z0-9]{1,3})\s{0,2}[-–—](?:\s|$)")
_LINKS = {
    "RIN": "RetractionIn",
    "ROF": "RetractionOf",
    "PROF": "PartialRetractionOf",
    "RRI": "RetractedandRepublishedIn",
    "RRF": "RetractedandRepublishedFrom",
    "EFR": "ErratumFor",
    "ECF": "ExpressionOfConcernFor",
    "UIN": "UpdateIn",
    "UOF": "UpdateOf",
    "RPI": "RepublishedIn",
    "RPF": "RepublishedFrom",
    "CRI": "CorrectedandRepublishedIn",
    "CRF": "CorrectedandRepublishedFrom",
}


def read_medline(lines: Iterable[str]) -> Iterator[Record | BadRecord]:
    return read_tagged(lines, _FIELD_START, _boundary, _record)


def _boundary(record: list[Field], tags: Set[str], field: Field) -> int | None:
    """Empty lines cannot tell: they occur inside abstracts, and are lost between records."""
    if field.tag == "PMID":
        return len(record) if "PMID" in tags or "TI" in tags else None
    # PMC exports have records without a PMID.
    return len(record) if field.tag == "TI" and "TI" in tags else None


def _record(where: str, fields: Fields) -> Record | BadRecord:
    english = (
        " ".join(text.split()).removeprefix("Publisher: ")
        for text, language in zip_longest(fields["OAB"], fields["OABL"], fillvalue="")
        if language in ("eng", "")
    )
    return checked_record(
        where,
        title=" ".join(fields.first("TI", "TT", "BTI").split()),
        abstract=" ".join(fields.joined("AB").split()) or other_abstract(english),
        pmid=fields.first("PMID"),
        journal=" ".join(fields.first("TA", "JT", "BTI").split()),
        date=fields.first("DP"),
        types=fields.joined("PT"),
        doi=" ".join(re.findall(r"(?m)^(\S+)\s+\[doi\]", fields.joined("AID", "LID"))),
        pmcid=fields.first("PMC"),
        links=(
            (kind, pmid)
            for tag, kind in _LINKS.items()
            if tag in fields
            for pmid in cited_pmids(fields.joined(tag))
        ),
        mesh=fields["MH"],
        is_from_pubmed="PMID" in fields,
    )
