"""RIS, from reference managers and from Scopus, Embase, Ovid and Cochrane."""

import re
from collections.abc import Iterable, Iterator, Set

from extraction.readers.markup import without_markup
from extraction.readers.pmids import labelled_pmid, parse_pmid
from extraction.readers.record import BadRecord, Record, checked_record
from extraction.readers.tagged import Field, Fields, read_tagged, start_before_repeat

SIGNATURE = re.compile(r"^ {0,4}(TY\s{1,2}[-–—]\s|ER {1,2}[-–—]\s*$)", re.MULTILINE)
_FIELD_START = re.compile(r" {0,4}([A-Z][A-Z0-9](?=\s)|PMID)\s{0,2}[-–—](?:\s|$)")
_TEXTS = {"TI", "T1", "AB", "N2"}
_PUBMED = re.compile(r"(?m)^(nlm|pubmed|(ovid )?medline)\b")
_RETRACTED = re.compile("(?i)retracted")
_DOI_LINK = re.compile(r"doi\.org/\S+")


def read_ris(lines: Iterable[str]) -> Iterator[Record | BadRecord]:
    return read_tagged(lines, _FIELD_START, _boundary, _record)


def _boundary(record: list[Field], tags: Set[str], field: Field) -> int | None:
    """TY may be missing or come after other fields. ER may be missing, or have fields after it."""
    if "ER" in tags:
        if field.follows_gap:
            return len(record)
        is_next = field.tag in _TEXTS or field.tag in ("TY", "ER")
        return [one.tag for one in record].index("ER") + 1 if is_next else None
    if field.tag not in ("TY", "TI", "T1") or field.tag not in tags:
        return None
    if field.tag != "TY" and record[-1].tag == field.tag and not field.follows_gap:
        return None  # a translation of the title
    return start_before_repeat(record, field, _TEXTS)


def _record(where: str, fields: Fields) -> Record | BadRecord | None:
    if "PMID" in fields and ("TY" not in fields or len(fields["PMID"]) > 1):
        return BadRecord(f"{where} is in MEDLINE's format. Import RIS and MEDLINE apart.")
    is_empty = fields.keys().isdisjoint({"TY", *_TEXTS}) and not _pmids(fields)
    return None if is_empty else ris_record(where, fields)


def ris_record(where: str, fields: Fields) -> Record | BadRecord:
    if len(pmids := _pmids(fields)) > 1:
        return BadRecord(f"{where} has several PubMed IDs. Is the end of a record (ER) missing?")
    abstracts = fields["AB"] if fields.first("AB") else fields["N2"]
    keywords = fields.joined("KW").splitlines()
    return checked_record(
        where,
        title=without_markup(fields.first("TI", "T1", "CT", "BT")),
        abstract=without_markup(" ".join(dict.fromkeys(abstracts))),
        pmid="".join(pmids),
        journal=without_markup(fields.first("J2", "JA", "T2", "JF", "JO")),
        date=fields.first("PY", "Y1", "DA"),
        # As a keyword, "retraction" or "correction" may be the paper's subject.
        types="\n".join([fields.joined("M3", "N1"), *filter(_RETRACTED.match, keywords)]),
        doi=fields.first("DO", "DI") or " ".join(_DOI_LINK.findall(fields.joined("UR", "L3"))),
        mesh=keywords if _PUBMED.search(_source(fields)) else (),
        may_be_stub=True,
    )


def _source(fields: Fields) -> str:
    return fields.joined("DB", "DP", "UR").lower()


def _pmids(fields: Fields) -> set[str]:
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
    bare = fields.get(tag) or fields.get("PM") or fields.get("PMID", [])
    labelled = fields.joined("AN", "C3").replace(",", "\n") + "\n" + fields.joined("UR", "N1", "M2")
    return set(filter(None, map(parse_pmid, bare))) or set(filter(None, [labelled_pmid(labelled)]))
