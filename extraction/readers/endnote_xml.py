"""EndNote's XML, which has the fields of its RIS under other names."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from extraction.readers.markup import joined_runs
from extraction.readers.record import BadRecord, Record
from extraction.readers.ris import ris_record
from extraction.readers.tagged import Field, Fields
from extraction.readers.xml_elements import elements, runs_of

_TAGS = {
    "titles/title": "TI",
    "titles/secondary-title": "T2",
    "titles/alt-title": "J2",
    "periodical/full-title": "JF",
    "abstract": "AB",
    "dates/year": "PY",
    "accession-num": "AN",
    "custom2": "C2",
    "custom3": "C3",
    "custom5": "C5",
    "electronic-resource-num": "DO",
    "remote-database-name": "DB",
    "remote-database-provider": "DP",
    "urls/related-urls/url": "UR",
    "urls/web-urls/url": "UR",
    "work-type": "M3",
    "notes": "N1",
    "keywords/keyword": "KW",
}


def is_endnote(root: etree._Element) -> bool:
    return root.tag == "xml" or (root.tag == "records" and root.find("record/titles") is not None)


def read_endnote_xml(file: IO[bytes]) -> Iterator[Record | BadRecord]:
    for number, record in enumerate(elements(file, ("record",)), 1):
        fields = (
            Field(tag, joined_runs(runs_of(element, _is_raised)).strip().splitlines())
            for path, tag in _TAGS.items()
            for element in record.iterfind(path)
        )
        yield ris_record(f"Record {number}", Fields.of(fields))


def _is_raised(style: etree._Element) -> bool:
    return "superscript" in style.get("face", "")
