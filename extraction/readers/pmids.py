"""One PubMed ID or PMC ID, as people and spreadsheets write it."""

import re

_NUMBER = r"0*([1-9][0-9]{0,8})"
LABEL = r"(?:pmid|pubmed(?:[ _-]?id)?)s?\s*+[:=#]?\s*+"
_WRITTEN = re.compile(
    rf"""(?ix) ['=]?"? (?:{LABEL})? {_NUMBER}
      (?:[.,]0{{1,2}}|\.0{{4,}}|\.)? (?:\[(?:pmid|uid)\])? "?
    | (?:https?://)? (?:www\.)?
      (?: pubmed\.(?:ncbi\.nlm\.nih\.)?gov | ncbi\.nlm\.nih\.gov/(?:m/)?pubmed
        | europepmc\.org/(?:abstract|article)/med )
      (?:/|/?\?term=) {_NUMBER} (?:/?(?:[?\#&]\S*)?) \.?"""
)
_PMCID = re.compile(
    rf"""(?ix) (?: pmc[ _-]?id \s*+[:=]?\s*+
      | (?:https?://)? (?:www\.)? (?: pmc\.ncbi\.nlm\.nih\.gov | ncbi\.nlm\.nih\.gov/pmc
        | europepmc\.org ) / (?:articles|article/pmc) / )?
    PMC \s? {_NUMBER} (?:\.[0-9]{{1,2}})? (?:[/?\#]\S*)? \.?"""
)
_PLAIN = re.compile("[1-9][0-9]{0,8}")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:([,.' \xa0\u202f’])[0-9]{3})(?:\1[0-9]{3})?(?:[.,]00?)?")
_EXPONENT = re.compile(r"([1-9])[.,]([0-9]+)[eE]\+?0?([0-9])")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９：", "0123456789:")
_BLANKS = {"", "-", "–", "—", "0", "na", "n/a", "#n/a", "nan", "none", "null"}


def parse_pmid(text: str) -> str | None:
    """The digits, if the whole of the text is one ID or a link to one."""
    if _PLAIN.fullmatch(text := text.strip()):  # nearly all, and five times quicker
        return text
    text = text.translate(_FULL_WIDTH)
    if match := _EXPONENT.fullmatch(text):  # a spreadsheet may have rounded digits away
        return match[1] + match[2] if len(match[2]) == int(match[3]) else None
    if match := _THOUSANDS.fullmatch(text):
        text = text.replace(match[1], "")
    match = _WRITTEN.fullmatch(text)
    return match[1] or match[2] if match else None


def parse_pmcid(text: str) -> str:
    """As "PMC123", if the whole of the text is one PMC ID or a link to one."""
    match = _PMCID.fullmatch(text.strip())
    return f"PMC{match[1]}" if match else ""


def is_blank(cell: str) -> bool:
    """Whether it is one of the ways in which tables say that there is no value."""
    return cell.strip().lower() in _BLANKS


def labelled_pmid(text: str) -> str:
    """The first ID that has a line to itself, with a label or as a link."""
    lines = (line for line in text.splitlines() if re.search("[A-Za-z]", line))
    return next(filter(None, map(parse_pmid, lines)), "")


def cited_pmids(citations: str) -> list[str]:
    """One empty string where the citations give none."""
    return re.findall(r"PMID:\s*([0-9]+)", citations) or [""]
