"""What every reader yields."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from extraction.readers.pmids import is_blank, parse_pmid

LONGEST_TEXT = 100_000
# Neither PostgreSQL nor UTF-8 can hold these. A space in their place keeps every offset.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# How publishers and Web of Science mark a title. "Retraction:" starts the notice instead.
_RETRACTED_TITLE = re.compile(
    r"(?i)\A\s*retracted( article)?\s*:|\[retracted( article)?\]|\(retracted article\b"
)
_RETRACTED_TYPE = re.compile(r"(?im)(^|;) *retracted( publication| article)?\s*(;|$)")
_ENTITY = re.compile(r"&#?\w{2,8};")
_INLINE_TAG = re.compile(r"(?i)</?(jats:)?(i|b|u|em|strong|italic|bold|su[bp]|inf)>")
_BLOCK_TAG = re.compile(r"(?i)</?(jats:)?(p|br ?/?|h[1-6]|sec|title)>")
_HEADING_END = re.compile(r"(?i):?</(h[1-6]|jats:title)>")


class Annotation(NamedTuple):
    """A protein name that the file itself marks, by its offsets into `Record.text`."""

    start: int
    end: int
    ncbi_gene: str = ""  # empty where the file gives none, or several


@dataclass(frozen=True)
class Record:
    title: str = ""
    abstract: str = ""
    pmid: str | None = None
    journal: str = ""
    year: int | None = None
    annotations: tuple[Annotation, ...] = ()
    is_retracted: bool = False
    retracts: tuple[str, ...] = ()  # the PMIDs that this record, a notice, retracts
    is_stub: bool = False  # has a PMID and no abstract, but PubMed may have one

    @property
    def text(self) -> str:
        """What all offsets index."""
        return f"{self.title} {self.abstract}"


@dataclass(frozen=True)
class BadRecord:
    """A record that could not be read, in a file that otherwise can."""

    reason: str
    pmid: str | None = None


@dataclass(frozen=True)
class NotAnId:
    """Something else in a list of PubMed IDs."""

    text: str


@dataclass(frozen=True)
class Deletion:
    """A citation that an update file takes out of PubMed."""

    pmid: int


@dataclass(frozen=True)
class Remark:
    """Something that was left out. Remarks on one subject are added up."""

    subject: str
    count: int = 1

    def __str__(self) -> str:
        return f"{self.subject}: {self.count:,}."


Entry = Record | BadRecord | NotAnId | Deletion | Remark


def checked_record(
    where: str,
    title: str,
    abstract: str,
    pmid: str = "",
    journal: str = "",
    date: str = "",
    *,
    types: str = "",
    retracts: Iterable[str] = (),
    may_be_stub: bool = False,
) -> Record | BadRecord:
    """`where` tells the user which record is meant, as in "Line 12".

    `types` are the publication types, on separate lines or between semicolons.
    """
    number = parse_pmid(pmid)
    if not number and not is_blank(pmid):
        return BadRecord(f"{where}: {pmid[:40]!r} is not a PubMed ID.")
    if len(title) + len(abstract) > LONGEST_TEXT:
        return BadRecord(f"{where}: the text is longer than {LONGEST_TEXT:,} characters.", number)
    year = re.search(r"\b(1[89]|20)[0-9]{2}\b", date)
    return Record(
        title=storable(title),
        abstract=storable(abstract),
        pmid=number,
        journal=storable(journal[:300]),
        year=int(year[0]) if year else None,
        is_retracted=bool(_RETRACTED_TYPE.search(types) or _RETRACTED_TITLE.search(title)),
        retracts=tuple(filter(None, map(parse_pmid, retracts))),
        is_stub=may_be_stub and bool(number) and not abstract.strip(),
    )


def storable(text: str) -> str:
    return _UNSTORABLE.sub(" ", text)


def without_markup(text: str) -> str:
    """One line, without the HTML tags and entities that some databases leave in."""
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _HEADING_END.sub(": ", _INLINE_TAG.sub("", text)))
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def says_retracted(value: object) -> bool:
    """Of a `retracted` column or field."""
    return str(value).strip().lower() in ("true", "yes", "y", "1", "1.0", "retracted")
