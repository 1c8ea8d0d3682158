"""What every reader yields."""

import re
from dataclasses import dataclass
from typing import NamedTuple

LONGEST_TEXT = 100_000
_PMID = re.compile(r"(?:pmid\s*:?\s*)?0*([1-9][0-9]{0,8})(?:\.0+)?", re.IGNORECASE)
# Neither PostgreSQL nor UTF-8 can hold these. A space in their place keeps every offset.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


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

    @property
    def text(self) -> str:
        """What all offsets index."""
        return f"{self.title} {self.abstract}"


@dataclass(frozen=True)
class BadRecord:
    """A record that could not be read, in a file that otherwise can."""

    reason: str
    pmid: str | None = None


def checked_record(
    where: str, title: str, abstract: str, pmid: str = "", journal: str = "", date: str = ""
) -> Record | BadRecord:
    """`where` tells the user which record is meant, as in "Line 12"."""
    number = _PMID.fullmatch(pmid.strip())
    if pmid.strip() and not number:
        return BadRecord(f"{where}: {pmid[:40]!r} is not a PubMed ID.")
    if len(title) + len(abstract) > LONGEST_TEXT:
        reason = f"{where}: the text is longer than {LONGEST_TEXT:,} characters."
        return BadRecord(reason, number[1] if number else None)
    year = re.search(r"\b(1[89]|20)[0-9]{2}\b", date)
    return Record(
        title=_UNSTORABLE.sub(" ", title),
        abstract=_UNSTORABLE.sub(" ", abstract),
        pmid=number[1] if number else None,
        journal=_UNSTORABLE.sub(" ", journal[:300]),
        year=int(year[0]) if year else None,
    )
