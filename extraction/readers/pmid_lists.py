"""Lists of PubMed and PMC IDs. Whatever else is in one is handed back, and never guessed at."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, groupby, islice
from typing import NamedTuple

from extraction.errors import UserError
from extraction.readers.lines import paragraphs
from extraction.readers.pmids import LABEL, parse_pmcid, parse_pmid
from extraction.readers.record import Entry, NotAnId, Record, Remark, storable

MOST_PMIDS, _MOST_ITEMS = 200_000, 2_000_000
_LONGEST_SHOWN = 200
_CELL = re.compile(
    r'(?<![^\s"])[0-9]{1,2},[0-9]{3},[0-9]{3}(?![^\s";])'  # one number with thousands separators
    r'|(?:[^,;|\t"，、；]++|;(?=2-))++'  # old DOIs end like ";2-L"
)
# Labels stay with their numbers: "PMC 123456" is no PMID.
_WORD = re.compile(rf"(?i)(?:[(\[]?(?:{LABEL}|(?:pmc(?:id)?|doi|nihms|isbn|nct)[\s:]+))?\S+")
_FILLER = re.compile(rf"(?i){LABEL}|pmc ?ids?:?|and|or|\W*")
_HEADING = re.compile(rf'(?i)"?{LABEL}"?\s*')
_NUMBERING = re.compile(r"\A\s*[0-9]{1,6}[.)]\s+(?=\S)")
_JOINED = re.compile(r"[0-9]{5,9}(?:[/+&:][0-9]{5,9})+")
_ROW_NUMBER = re.compile(r'\A\s*"?([0-9]+)"?[,;\s]+(?="?[0-9]{5})')
_OTHER_ID = re.compile(r"(?i)pmc|doi|10\.[0-9]{4,}/|https?://|[0-9.]+e\+?[0-9]")
_LETTER = re.compile(r"[^\W\d]")
_YEAR = re.compile(r"(19|20)[0-9]{2}")
_COUNT = re.compile(r"[0-9]{1,5}")
_SUMMARY = re.compile(r"[0-9]+: .*\bPMID: ([0-9]+)\b.*")
_BARE_NUMBER = re.compile(r"(?<![\w./=-])[0-9]+(?![\w/-]|\.[0-9])")
_MOST_NUMBERS_IN_A_ROW = 12
Found = Entry | str  # a string is a PMID or a PMC ID in a list


class _Word(NamedTuple):
    text: str
    pmid: str | None


def is_pmid_list(start: list[str]) -> bool:
    """Whether identifiers outweigh the words. A few lines of words may be a caption."""
    identifiers = words = lines_of_words = 0
    for line in start[:200]:
        found = [word for cell in _CELL.findall(line[:2000]) for word in _words(cell)]
        prose = sum(map(_is_prose, found))
        words += prose
        if prose * 2 > len(found):
            lines_of_words += 1
        else:
            identifiers += len(found) - prose
    has_caption = identifiers > lines_of_words and words <= 5 * identifiers
    return words <= identifiers or has_caption


def has_columns_of_numbers(start: list[str]) -> bool:
    """Under headings such as "GeneID,Reference", nothing tells which column has the PMIDs."""
    lines = (line[:2000] for line in _without_margins(iter(start)) if line.strip())
    header, *rows = [_CELL.findall(line.strip()) for line in islice(lines, 5)] or [[]]
    if not rows or any(map(parse_pmid, header)):
        return False
    return all(
        len(row) == len(header) and sum(bool(parse_pmid(cell)) for cell in row) > 1 for row in rows
    )


def listed_items(lines: Iterable[str]) -> Iterator[Found]:
    """Years and counts beside the IDs are handed back, although such PMIDs exist."""
    start = list(islice(lines := _without_margins(iter(lines)), 200))
    no_id = _numbers_that_are_no_ids(start)
    for line in chain(start, lines):
        yield from items_in(line, no_id)


def _numbers_that_are_no_ids(start: list[str]) -> re.Pattern[str] | None:
    found = (_BARE_NUMBER.findall(_NUMBERING.sub("", line[:2000])) for line in start)
    if _has_counts(rows := list(filter(None, found))):
        return _COUNT
    if not rows or _HEADING.fullmatch(start[0]):
        return None
    numbers = [number for row in rows for number in row]
    are_all_years = len(numbers) > 1 and all(map(_YEAR.fullmatch, numbers))
    return _YEAR if are_all_years or any(len(number) > 6 for number in numbers) else None


def _has_counts(rows: list[list[str]]) -> bool:
    """Whether the numbers on a line describe one paper, as in a table without headings."""
    short = [row for row in rows if 1 < len(row) <= _MOST_NUMBERS_IN_A_ROW]
    if any(_YEAR.fullmatch(number) for row in short for number in row):
        return True
    papers = [row for row in short if sum(len(number) > 5 for number in row) == 1]
    enough = 2 if any(len(number) < 5 for row in papers for number in row) else 3
    return len(papers) >= enough and 2 * len(papers) > len(rows)


def is_summary_list(start: list[str]) -> bool:
    """Whether it is PubMed's "Summary (text)" download: numbered citations, and no abstracts."""
    return bool(_SUMMARY.fullmatch(" ".join(next(paragraphs(start), []))))


def summarised_items(lines: Iterable[str]) -> Iterator[Found]:
    for text in map(" ".join, paragraphs(lines)):
        match = _SUMMARY.fullmatch(text)
        yield (match and parse_pmid(match[1])) or _not_an_id(text)


def each_once(found: Iterable[Found]) -> Iterator[Entry]:
    """Holds back the items of a list until it is known to be within the limits."""
    listed: dict[str | NotAnId, None] = {}
    count = pmids = repeats = 0
    for item in found:
        if not isinstance(item, str | NotAnId):
            yield item
            continue
        if isinstance(item, str):
            repeats += item in listed
            pmids += item not in listed
        listed[item] = None
        if pmids > MOST_PMIDS:
            raise UserError(f"A list may have {MOST_PMIDS:,} PubMed IDs. Split it.")
        if (count := count + 1) > _MOST_ITEMS:
            raise UserError(f"A list may have {_MOST_ITEMS:,} items, repeats included. Split it.")
    for item in listed:
        yield item if isinstance(item, NotAnId) else _stub(item)
    if repeats:
        yield Remark("Repeated PubMed IDs, taken once", repeats)


def _stub(listed: str) -> Record:
    is_pmcid = listed.startswith("PMC")
    return Record(pmcid=listed, is_stub=True) if is_pmcid else Record(pmid=listed, is_stub=True)


def _without_margins(lines: Iterator[str]) -> Iterator[str]:
    """Drops a caption above a heading, and the row numbers that pandas and R write."""
    start = list(islice(lines, 10))
    heading = next((n for n, line in enumerate(start) if _HEADING.fullmatch(line)), 0)
    if not re.search("[0-9]{5}", "".join(start[:heading])):
        start = start[heading:]
    numbers = [int(match[1][:9]) for line in start if (match := _ROW_NUMBER.match(line))]
    is_counted = len(numbers) > 1 and numbers[0] < 2 and numbers[1] == numbers[0] + 1
    for line in chain(start, lines):
        yield _ROW_NUMBER.sub("", line) if is_counted else line


def items_in(line: str, no_id: re.Pattern[str] | None = None) -> Iterator[str | NotAnId]:
    """A number that matches `no_id` needs a label to be taken."""

    def item(text: str, pmid: str | None) -> str | NotAnId:
        is_other = pmid and no_id and no_id.fullmatch(pmid) and not _LETTER.search(text)
        return pmid if pmid and not is_other else _not_an_id(text)

    if len(line) < _LONGEST_SHOWN and (pmid := parse_pmid(line)):  # nearly every line of a list
        yield item(line.strip(), pmid)
        return
    line = _NUMBERING.sub("", line)
    has_letters = _LETTER.search(line) is not None
    for cell in _CELL.finditer(line):
        words = _words_without_counts(cell[0]) if has_letters else _words(cell[0])
        for is_prose, run in groupby(words, _is_prose):
            if is_prose:
                yield _not_an_id(" ".join(word.text for word in islice(run, _LONGEST_SHOWN)))
            else:
                yield from (item(*word) for word in run)


def _words(cell: str) -> Iterator[_Word]:
    for match in _WORD.finditer(cell):
        if _JOINED.fullmatch(text := match[0]):
            yield from (_Word(part, parse_pmid(part)) for part in re.split(r"\D", text))
        elif not _FILLER.fullmatch(text):
            bare = text.lstrip("([{<'‘“#*•").rstrip(")]}>'’”.")
            yield _Word(text, parse_pmid(text) or parse_pmid(bare) or parse_pmcid(bare) or None)


def _words_without_counts(cell: str) -> Iterator[_Word]:
    """Beside words, as in "Table 2" or "Lee, 2013", a small bare number is not meant as an ID."""
    has_prose = cache(lambda: any(map(_is_prose, _words(cell))))  # a cell may be the whole list
    for text, pmid in _words(cell):
        is_small = pmid and len(pmid) < 5 and not _LETTER.search(text)
        is_count = is_small and (_YEAR.fullmatch(f"{pmid}") or has_prose())
        yield _Word(text, None if is_count else pmid)


def _is_prose(word: _Word) -> bool:
    return not word.pmid and not _OTHER_ID.match(word.text)


def _not_an_id(text: str) -> NotAnId:
    return NotAnId(storable(text[:_LONGEST_SHOWN]))
