"""What every reader yields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from extraction.readers import kinds
from extraction.readers.pmids import is_blank, parse_pmcid, parse_pmid
from extraction.readers.sections import Section

LONGEST_TEXT = 100_000
# Neither PostgreSQL nor UTF-8 can hold these. A space in their place keeps every offset.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ONLY_A_POINTER = re.compile(r"(?i).{0,40}abstract.{0,30} available (from|at|by|on|in)\b.{0,150}")
_DOI = re.compile(r'\b10\.[0-9]{4,9}/[^\s"\0\ud800-\udfff]{1,200}')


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
    is_stub: bool = False  # has a PMID or PMC ID and no abstract, but NCBI may have one
    doi: str = ""  # bare, in lower case
    version: int = 0  # of its PMID, where PubMed's XML gives one
    is_from_pubmed: bool = False  # read from PubMed's own XML or MEDLINE format
    same_work: tuple[str, ...] = ()  # the PMIDs of its preprint, update or republication
    is_preprint: bool = False
    notice_of: tuple[str, ...] = ()  # the PMIDs that this record, a notice, is about
    is_notice: bool = False  # an erratum, an expression of concern or a retraction notice
    mesh: tuple[str, ...] = ()  # the names of its MeSH descriptors
    is_review: bool = False
    body: str = ""  # the article's paragraphs, one on each line; citations stand as "[12]"
    sections: tuple[Section, ...] = ()  # in order, and together they cover the body
    body_format: str = ""  # "xml" or "pdf"
    licence: str = ""
    pmcid: str = ""  # "PMC1234567"
    marked_names: tuple[str, ...] = ()  # that a curator says are proteins

    @property
    def text(self) -> str:
        """What all offsets index."""
        return " ".join([self.title, self.abstract, *[self.body] * bool(self.body)])

    @property
    def body_start(self) -> int:
        return len(self.title) + len(self.abstract) + 2

    @property
    def paragraphs(self) -> list[str]:
        """With one character between each and the next, they are `text`."""
        return [self.title, self.abstract, *(self.body.split("\n") if self.body else ())]


@dataclass(frozen=True)
class BadRecord:
    """A record that could not be read, in a file that otherwise can."""

    reason: str
    pmid: str | None = None
    pmcid: str = ""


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


@dataclass(frozen=True)
class Doubt:
    """The file is not Unicode. These words of a record are right only if it is in this encoding."""

    encoding: str
    words: tuple[str, ...]


Entry = Record | BadRecord | NotAnId | Deletion | Remark | Doubt


def checked_record(
    where: str,
    title: str,
    abstract: str,
    pmid: str = "",
    journal: str = "",
    date: str = "",
    *,
    types: str = "",
    doi: str = "",
    pmcid: str = "",
    links: Iterable[tuple[str, str]] = (),
    mesh: Iterable[str] = (),
    version: int = 0,
    is_from_pubmed: bool = False,
    may_be_stub: bool = False,
) -> Record | BadRecord:
    """`where` tells the user which record is meant, as in "Line 12".

    `types` are the publication types, on separate lines or between semicolons. Each of `links`
    has a kind, as PubMed's XML names it, and the other record's PMID if that is given.
    """
    number = parse_pmid(pmid)
    if not number and not is_blank(pmid):
        return BadRecord(f"{where}: {pmid[:40]!r} is not a PubMed ID.")
    if len(title) + len(abstract) > LONGEST_TEXT:
        return BadRecord(f"{where}: the text is longer than {LONGEST_TEXT:,} characters.", number)
    year = re.search(r"\b(1[89]|20)[0-9]{2}\b", date)
    links, doi, journal = list(links), bare_doi(doi), storable(journal[:300])
    link_kinds = {kind for kind, _ in links}
    is_notice = kinds.is_notice(title, abstract, types, link_kinds)

    def linked(wanted: set[str]) -> tuple[str, ...]:
        others = (parse_pmid(other) for kind, other in links if kind in wanted)
        return tuple(dict.fromkeys(other for other in others if other and other != number))

    return Record(
        title=storable(title),
        abstract=storable(abstract),
        pmid=number,
        journal=journal,
        year=int(year[0]) if year else None,
        is_retracted=kinds.is_retracted(title, types, link_kinds),
        retracts=linked(kinds.RETRACTS),
        is_stub=may_be_stub and bool(number) and not abstract.strip(),
        doi=doi,
        pmcid=parse_pmcid(f"PMC{pmcid.strip().removeprefix('PMC')}") if pmcid else "",
        version=version,
        is_from_pubmed=is_from_pubmed,
        same_work=linked(kinds.SAME_WORK),
        is_preprint=kinds.is_preprint(journal, doi, types),
        notice_of=linked(kinds.NOTICE_OF) if is_notice else (),
        is_notice=is_notice,
        is_review=kinds.is_review(types),
        mesh=tuple(dict.fromkeys(filter(None, (_descriptor(one[:200]) for one in mesh)))),
    )


def bare_doi(text: str) -> str:
    """The first DOI, without its label or the address of a resolver."""
    match = _DOI.search(unquote(text) if "doi.org/" in text else text)
    return match[0].rstrip(".,;").lower() if match else ""


@lru_cache(maxsize=30_000)
def _descriptor(heading: str) -> str:
    """Without its qualifiers, and the star of a major topic."""
    return storable(" ".join(heading.partition("/")[0].strip("* ").split()))


def other_abstract(texts: Iterable[str]) -> str:
    """Of those that PubMed has from a publisher or an indexer, the first with content."""
    return next((text for text in texts if text and not _ONLY_A_POINTER.fullmatch(text)), "")


def storable(text: str) -> str:
    return _UNSTORABLE.sub(" ", text)
