"""Text copied from the pages of articles at PubMed, with or without all that surrounds them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from extraction.readers.abstract_text import AFTER_ABSTRACT, LINK, links_in
from extraction.readers.lines import tidy_lines
from extraction.readers.record import BadRecord, Record, checked_record

_IDS = re.compile(r"\W*PMID: ?([0-9]+)(?: ?((?:PMCID|DOI|Bookshelf ID): .*))?")
# Browsers break the line after the journal.
_CITATION = re.compile(r"(.{0,200}?) ?\. ((?:1[89]|20)[0-9]{2})(?: [A-Z0-9][\w-]*){0,4}(?:[;:.]|$)")
_AFFILIATIONS = re.compile(r"(?i)affiliations?( ?\W?(expand|collapse))?")
_AUTHORS = re.compile(r"(?:[^\sa-z]\S*(?: (?:van|von|de|der|da|del|et al\.))*,?(?: ,)? ?){2,}+")
_ABSTRACT = re.compile(r"Abstract(?: in [A-Z]\w+(?:, \w+)*)?")
_HEADING = re.compile(
    r"(?i)figures|similar articles|cited by( .{0,20})?|references|publication types?|mesh terms"
    r"|substances|associated data|related information|grants? (and funding|support)|linkout.{0,30}"
    r"|supplementary concepts|pubmed disclaimer|conflict of interest statement|full text links"
    r"|plain language summary|graphical abstract|no abstract available"
)
_BUTTONS = re.compile(
    r"Free (PMC )?article\.?|Actions|Search in (PubMed|MeSH|NLM Catalog)|Add to Search|Cite|Share"
    r"|\[Article in .*\]"
)
_BANNER = "Retracted article"
_LONGEST_HEAD = 300  # lines, with the affiliations shown


def is_pubmed_page(start: list[str]) -> bool:
    lines = list(_shown(start))
    if (at := next((n for n in range(len(lines)) if _has_own_ids(lines, n)), None)) is None:
        return False
    if any(line.startswith(". ") or _AFFILIATIONS.fullmatch(line) for line in lines[:at]):
        return not any(line.startswith(("Author information:", "Title:")) for line in lines[:at])
    is_cited = "DOI" in lines[at] or any(map(_CITATION.match, lines[:at]))
    return is_cited and any(map(_ABSTRACT.fullmatch, lines[at + 1 : at + 2]))


def read_pubmed_pages(text: Iterable[str]) -> Iterator[Record | BadRecord]:
    head, lines, number = list[str](), list[str](), 0
    for line in _shown(text):
        lines.append(line)
        if _has_own_ids(lines, len(lines) - 1):
            start = _start_of_head(lines)
            if head:
                yield _record(f"Abstract {number}", head, lines[:start])
            head, lines, number = lines[start:], [], number + 1
    if head:
        yield _record(f"Abstract {number}", head, lines)


def _shown(text: Iterable[str]) -> Iterator[str]:
    return (line for line in tidy_lines(text) if line and not _BUTTONS.fullmatch(line))


def _has_own_ids(lines: list[str], at: int) -> bool:
    """The PMID of a similar article, a comment or an erratum follows its citation."""
    if not (ids := _IDS.fullmatch(lines[at])):
        return False
    return bool(ids[2]) or not (at and re.search(r"\. (1[89]|20)[0-9]{2}\b", lines[at - 1]))


def _start_of_head(lines: list[str]) -> int:
    """Where the banner, the citation or else the title is, above the IDs in the last line."""
    start = end = len(lines) - 1
    for at in range(end - 1, max(end - _LONGEST_HEAD, -1), -1):
        if "PMID:" in lines[at] or _ABSTRACT.fullmatch(lines[at]) or _HEADING.fullmatch(lines[at]):
            break
        if _AFFILIATIONS.fullmatch(lines[at]):
            start = at
        elif citation := _CITATION.match(lines[at]):
            first = max(at - (not citation[1]), 0)
            above = lines[max(first - 4, 0) : first]
            return first - len(above) + above.index(_BANNER) if _BANNER in above else first
    has_authors = start > 1 and _AUTHORS.fullmatch(lines[start - 1])
    return max(start - (2 if has_authors else 1), 0)


def _record(where: str, head: list[str], body: list[str]) -> Record | BadRecord:
    title, journal, year, cited = head[0] if head[1:] else "", "", "", ""
    for at, line in enumerate(head[:-1]):
        if citation := _CITATION.match(line):
            title = head[at + 1] if at + 2 < len(head) else ""
            journal, year, cited = citation[1] or (head[at - 1] if at else ""), citation[2], line
            break
    sections = _sections(body)
    linked = ("\n".join([name, *lines[:4]]) for name, lines in sections.items())
    return checked_record(
        where,
        title=title,
        abstract=" ".join(sections.get("abstract") or sections.get("", [])),
        pmid=re.findall("[0-9]+", head[-1])[0],
        journal=journal,
        date=year,
        types="\n".join([*sections.get("publication types", []), *{_BANNER} & set(head)]),
        doi=f"{head[-1]} {cited}",
        links=links_in(linked),
        mesh=sections.get("mesh terms", []),
        may_be_stub=True,
    )


def _sections(body: list[str]) -> dict[str, list[str]]:
    """The lines under each heading, which is in lower case."""
    sections, name = defaultdict[str, list[str]](list), ""
    for line in body:
        if _ABSTRACT.fullmatch(line):
            name = "other" if "abstract" in sections else "abstract"
        elif _HEADING.fullmatch(line) or (LINK.fullmatch(f"{line}\n") and len(line) < 40):
            name = line.lower()
        elif line.lower().startswith(("keywords:", "key words:")) or AFTER_ABSTRACT.match(line):
            name = "other" if sections.get(name) else name
        else:
            sections[name].append(line)
    return sections
