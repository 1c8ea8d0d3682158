"""PubMed's "Abstract (text)" download: numbered entries of hard-wrapped paragraphs."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from extraction.readers.lines import paragraphs
from extraction.readers.pmids import cited_pmids
from extraction.readers.record import BadRecord, Record, checked_record

_NUMBER = re.compile(r"[0-9]+[.:] ")
_CITATION = re.compile(r"(.+?)\. ((?:1[89]|20)[0-9]{2})(?: [A-Z0-9][\w-]*){0,4}[;:.]")
_PMID = re.compile(r"^PMID: ([0-9]+)", re.MULTILINE)
_BANNER = "RETRACTED ARTICLE"
_AFTER_AUTHORS = re.compile(r"Author information:|Collaborators:|\[No authors")
LINK = re.compile(
    r"(Comment|Erratum|Update|Retraction|Expression of concern|Republished|Summary for patients"
    r"|Original report|Reprint|Dataset \w+|(Corrected|Retracted) and republished)"
    r" (in|on|of|for|from):?\n|\[This (corrects|retracts) the article|\[Article in ",
    re.IGNORECASE,
)
_LINK_KINDS = {
    "retraction in": "RetractionIn",
    "retraction of": "RetractionOf",
    "retracted and republished in": "RetractedandRepublishedIn",
    "erratum for": "ErratumFor",
    "[this corrects the article": "ErratumFor",
    "[this retracts the article": "RetractionOf",
    "expression of concern for": "ExpressionOfConcernFor",
    "update in": "UpdateIn",
    "update of": "UpdateOf",
    "republished in": "RepublishedIn",
    "republished from": "RepublishedFrom",
    "corrected and republished in": "CorrectedandRepublishedIn",
    "corrected and republished from": "CorrectedandRepublishedFrom",
}
AFTER_ABSTRACT = re.compile(
    r"(DOI|PMC?ID|Publisher|Conflict of interest statement|Plain Language Summary): "
    r"|©|\([cC]\) ?[0-9]{4}|(Crown )?Copyright\b|Published by |This article is protected by"
)
_AUTHORS = re.compile(r"[^.,]{1,50} [A-Z]{1,3}( Jr| [0-9]\w\w)?[(,.;]")
_LONGEST_GROUP_NAME = 200


def is_abstract_text(start: list[str]) -> bool:
    found = (" ".join(lines) for lines in paragraphs(start) if lines != [_BANNER])
    first, text = next(found, ""), "".join(start)
    is_book = _NUMBER.match(first) and re.search(r"(?m)^(In|Author information): ?", text)
    return bool((is_book or _CITATION.match(first[:200])) and _PMID.search(text))


def read_abstract_text(lines: Iterable[str]) -> Iterator[Record | BadRecord]:
    entry: list[str] = []
    number, is_whole = 1, False
    for paragraph in map("\n".join, paragraphs(lines)):
        if is_whole and (_NUMBER.match(paragraph) or paragraph == _BANNER or _cites(paragraph)):
            yield _record(f"Record {number}", entry)
            entry, number, is_whole = [], number + 1, False
        entry.append(paragraph)
        is_whole = is_whole or (not LINK.match(paragraph) and bool(_PMID.search(paragraph)))
    cut_off = BadRecord(f"Record {number}: the file breaks off before its PMID.")
    yield _record(f"Record {number}", entry) if is_whole else cut_off


def _cites(paragraph: str) -> bool:
    """Downloads of single abstracts have no number, and may have been joined."""
    return not AFTER_ABSTRACT.match(paragraph) and bool(_CITATION.match(paragraph[:120]))


def _record(where: str, entry: list[str]) -> Record | BadRecord:
    entry[0] = entry[0][match.end() :] if (match := _NUMBER.match(entry[0])) else entry[0]
    parts = [part for part in entry if part != _BANNER and not LINK.match(part)] or [""]
    citation = _CITATION.match(parts[0].replace("\n", " ")[:300])
    title, *rest = (parts[1:] or [""]) if citation else parts  # a book starts with its title
    return checked_record(
        where,
        title=title.replace("\n", " "),
        abstract=" ".join(_abstract(rest)).replace("\n", " "),
        pmid=["", *_PMID.findall("\n".join(parts))][-1],
        journal=citation[1] if citation else "",
        date=citation[2] if citation else "",
        types="Retracted" if _BANNER in entry else "",
        doi=next((part for part in parts if part.startswith("DOI: ")), ""),
        links=links_in(entry),
    )


def links_in(paragraphs: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Those paragraphs count that have a heading such as "Erratum for" above their citations."""
    for paragraph in paragraphs:
        if (link := LINK.match(paragraph)) and (
            kind := _LINK_KINDS.get(link[0].lower().strip(":\n"))
        ):
            yield from ((kind, pmid) for pmid in cited_pmids(paragraph))


def _abstract(parts: list[str]) -> list[str]:
    """Of the paragraphs after the title, those between the authors and the small print."""
    parts = list(takewhile(lambda part: not AFTER_ABSTRACT.match(part), parts))
    if ends := [number for number, part in enumerate(parts, 1) if _AFTER_AUTHORS.match(part)]:
        return parts[ends[-1] :]
    has_authors = parts and (_AUTHORS.match(parts[0]) or len(parts[0]) < _LONGEST_GROUP_NAME)
    return parts[1:] if has_authors else parts
