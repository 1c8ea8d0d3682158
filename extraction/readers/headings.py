"""One vocabulary for the columns of tables, the keys of JSON and BibTeX, and labels in text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from extraction.readers.markup import without_markup
from extraction.readers.pmids import is_blank, labelled_pmid
from extraction.readers.record import BadRecord, Record, Remark, checked_record, storable

# In lower case, with letters only. Of two headings for one field, the earlier wins.
_HEADINGS = {
    "pmid": "pmid pubmedid pmids pubmedids pubmed medlinepmid pubmedidentifier pubmedidpmid"
    " pmidpubmedid pubmeduid pmidnumber pm",
    "title": "title articletitle documenttitle papertitle primarytitle ti",
    "abstract": "abstract abstractnote abstracttext abstracts articleabstract ab text",
    "journal": "journal journalbook sourcetitle publicationtitle journaltitle journalname so",
    "date": "year publicationyear pubyear publicationdate pubdate date py",
    "types": "publicationtype publicationtypes documenttype pubtype pubtypes dt",
    "doi": "doi di",
    "mesh": "mesh meshterms meshheadings",
    "retracted": "retracted isretracted",
    "extra": "extra note",  # Zotero notes the PMID here
    "link": "url link pubmedlink pubmedurl",
}
_RANKED = {
    spelling: (name, rank)
    for name, spellings in _HEADINGS.items()
    for rank, spelling in enumerate(spellings.split())
}
CORE = frozenset({"pmid", "title", "abstract"})
# Known, and not wanted.
_OTHERS = re.compile(
    r"author|affiliation|address|keyword|reference|citation|funding|copyright|pmc|nihms"
    r"|^(paper|reason|source|volume|issue|pages|language|publisher|issn|file|score|id)$"
)
_NO_ABSTRACT = re.compile(r"(?i)\[?no abstract( available)?\.?\]?")
_LONG_TEXT = 150
_PROSE = re.compile(r" (?:[a-z]+,? ){2}")


@lru_cache(maxsize=1000)
def spelling_of(heading: str) -> str:
    """A cell with a digit, as in "PMID: 123", is no heading."""
    return "" if re.search("[0-9]", heading) else re.sub("[^a-z]", "", heading.lower())


def field_of(heading: str) -> str:
    """Empty for a heading that names none."""
    return _ranked(heading)[0]


def is_known(heading: str) -> bool:
    return bool(field_of(heading) or _OTHERS.search(spelling_of(heading[:100])))


def places_of(headings: Iterable[str]) -> dict[str, int]:
    """Where among the headings each field is."""
    ranked = ((*_ranked(heading), at) for at, heading in enumerate(headings))
    return {name: at for name, _, at in sorted((one for one in ranked if one[0]), reverse=True)}


def fields_of(named: Mapping[str, str]) -> dict[str, str]:
    filled = [(heading, value) for heading, value in named.items() if value]
    return {name: filled[at][1] for name, at in places_of(key for key, _ in filled).items()}


def record_of(
    where: str, fields: Mapping[str, str], *, is_verbatim: bool = False, may_be_stub: bool = True
) -> Record | BadRecord:
    """Unless `is_verbatim`, the title and the abstract lose their markup and line breaks."""

    def field(name: str) -> str:
        return "" if is_blank(text := fields.get(name, "")) else text

    def text(name: str) -> str:
        return fields.get(name, "") if is_verbatim else without_markup(field(name))

    abstract = text("abstract")
    noted = re.findall(r"\bPMID: [0-9]+", field("extra"))  # Zotero's CSV has them on one line
    is_retracted = field("retracted").strip().lower() in (
        "true",
        "yes",
        "y",
        "1",
        "1.0",
        "retracted",
    )
    return checked_record(
        where,
        title=text("title"),
        abstract="" if _NO_ABSTRACT.fullmatch(abstract) else abstract,
        pmid=field("pmid") or labelled_pmid("\n".join([*noted, field("link")])),
        journal=without_markup(field("journal")),
        date=field("date"),
        types=field("types") + "\nRetracted" * is_retracted,
        doi=field("doi"),
        mesh=re.split("[;\n]", field("mesh")),
        may_be_stub=may_be_stub,
    )


def unread_heading(named: Iterable[tuple[str, str]]) -> str | None:
    """The first unknown heading of a text that could be an abstract."""
    long = ((heading, text) for heading, text in named if len(text) >= _LONG_TEXT)
    return next((name for name, text in long if _PROSE.search(text) and not is_known(name)), None)


def unread_text(heading: str) -> Remark:
    name = storable(heading[:40])
    return Remark(f"Long texts under {name!r} that were left out, as it is not headed Abstract")


def minding_unread(
    where: str, record: Record | BadRecord, named: Iterable[tuple[str, str]]
) -> Iterator[Record | BadRecord | Remark]:
    """For a record that has no heading for an abstract: its text may be under another."""
    if isinstance(record, BadRecord) or (heading := unread_heading(named)) is None:
        yield record
    elif record.is_stub:
        yield from (unread_text(heading), record)
    else:
        advice = "If it is the abstract, head it Abstract."
        name = storable(heading[:40])
        yield BadRecord(f"{where} has a long text under {name!r}. {advice}", record.pmid)


def _ranked(heading: str) -> tuple[str, int]:
    return _RANKED.get(spelling_of(heading), ("", 0)) if 0 < len(heading) < 40 else ("", 0)
