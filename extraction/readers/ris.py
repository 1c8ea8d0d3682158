"""RIS, from reference managers and from Scopus, Embase, Ovid and Cochrane."""

import re
from collections.abc import Iterable, Iterator

from extraction.readers.pmids import labelled_pmid, parse_pmid
from extraction.readers.record import BadRecord, Record, checked_record, without_markup
from extraction.readers.tagged import Fields, read_tagged

SIGNATURE = re.compile(r"^ {0,4}TY\s{1,2}[-–—]\s", re.MULTILINE)
_FIELD_START = re.compile(r" {0,4}([A-Z][A-Z0-9](?=\s)|PMID)\s{0,2}[-–—](?:\s|$)")
_PUBMED = re.compile(r"(?m)^(nlm|pubmed|(ovid )?medline)\b")
_RETRACTED = re.compile("(?i)retracted")
_DOI_LINK = re.compile(r"doi\.org/\S+")


def read_ris(lines: Iterable[str]) -> Iterator[Record | BadRecord]:
    return read_tagged(lines, _FIELD_START, _starts_record, _record)


def _starts_record(tag: str, fields: Fields) -> bool:
    """Not after ER, which may be missing or be followed by more fields."""
    return tag == "TY" and "TY" in fields


def _record(where: str, fields: Fields) -> Record | BadRecord:
    if "PMID" in fields and len(fields["TI"]) > 1:
        return BadRecord(f"{where} runs into MEDLINE records. Import RIS and MEDLINE apart.")
    abstracts = fields["AB"] if fields.first("AB") else fields["N2"]
    keywords = fields.joined("KW").splitlines()
    return checked_record(
        where,
        title=without_markup(fields.first("TI", "T1", "CT", "BT")),
        abstract=without_markup(" ".join(dict.fromkeys(abstracts))),
        pmid=_pmid(fields),
        journal=without_markup(fields.first("J2", "JA", "T2", "JF", "JO")),
        date=fields.first("PY", "Y1", "DA"),
        # As a keyword, "retraction" or "correction" may be the paper's subject.
        types="\n".join([fields.joined("M3", "N1"), *filter(_RETRACTED.match, keywords)]),
        doi=fields.first("DO", "DI") or "".join(_DOI_LINK.findall(fields.joined("UR", "L3"))[:1]),
        mesh=keywords if _PUBMED.search(_source(fields)) else (),
        may_be_stub=True,
    )


def _source(fields: Fields) -> str:
    return fields.joined("DB", "DP", "UR").lower()


def _pmid(fields: Fields) -> str:
    """A bare number counts only in the field where the record's database puts its PMIDs."""
    source = _source(fields)
    if "scopus" in source:
        tag = "C2"
    elif "embase" in source:
        tag = "C5"
    elif "ovid medline" in source:
        tag = "ID"
    else:
        tag = "AN" if _PUBMED.search(source) else "PM"
    labelled = fields.joined("AN", "C3").replace(",", "\n") + "\n" + fields.joined("UR", "N1", "M2")
    return parse_pmid(fields.first(tag, "PM")) or labelled_pmid(labelled)
