"""Takes pasted text apart into names: a column, a sentence, a table, or a program's output."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator

from curation.lists.names import Meaning
from extraction.readers.pmids import is_blank

Lookup = Callable[[str], Meaning]

_LONGEST_NAME, _MOST_WORDS, _ROWS_TRIED = 200, 8, 40
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\xad\u200b-\u200f\u2060\ufeff]")
_BULLET = re.compile(r"^\s*(?:[-–*•·◦▪>]+|\[\d+\]|\(?\d+[.):](?!\d))\s*(?=[^\W\d]|[\"'(\d])")
# What opens a list in a program or a sentence, as "genes <- c(" and "Our hits: " do.
_CODE = re.compile(r"^\s*[\w.]+\s*(?:=|<-)\s*(?:c?\(|[\[{])|^\s*c\(|^[A-Za-z ]{2,30}[st]:\s")
_FASTA = re.compile(r"(?:sp|tr)\|([\w-]+)\|\S*")
_MARKS = r"""(?: [\t,;|"“”„‘\[\]{}、] | (?<![\w)])['’] | ['’](?![\w)-])
               | \s/+\s | /// | \s(?:and|or|[&+–-])\s )"""
_BETWEEN = re.compile(f"(?x) {_MARKS}")
_WITH_ASIDES = re.compile(rf"(?x) (?P<aside> (?<=\w)\s?\([^()\t]{{0,200}}\) ) | {_MARKS}")
_ASIDE = re.compile(r"\s*\(([^()]*)\)")
_FIGURE = re.compile(r"[-+−<>]?(?:\d*[.,]\d+(?:e[-+−]?\d+)?|\d+e[-+−]\d+|inf)%?|[-−]\d+", re.I)
_WHOLE_NUMBER = re.compile(r"^(\d+)\.0$")
_SERIES = re.compile(r"(.*?[^\W\d]-?)(\d+[A-Za-z]?(?:/\d+[A-Za-z]?)+)")
_HEADING = re.compile(
    r"(?i)#?(?:[ _.]?(?:my|genes?|proteins?|symbols?|names?|ids?|list|official|hgnc|entrez|ncbi"
    r"|uniprot|accession|entry|external|bait|prey|x))+"
)


def names_in(text: str, meaning: Lookup) -> tuple[Iterator[str], list[str]]:
    """With what was left out of a table: its title, and the first cells of other columns."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    lines = [line for line in _FASTA.sub(r"\1", text).splitlines() if line.strip()]
    lines, left_out = _gene_columns(lines, meaning) or (lines, [])
    bare = (_CODE.sub("", _BULLET.sub("", line)) for line in lines)
    cells = (cell for line in bare for cell in _cells(line))
    return (name for cell in cells for name in _in_cell(cell, meaning)), left_out


def _cells(line: str) -> list[str]:
    """A comma in the brackets after a name ends none."""
    return _WITH_ASIDES.sub(lambda found: found["aside"] or "\n", line).split("\n")


def _gene_columns(lines: list[str], meaning: Lookup) -> tuple[list[str], list[str]] | None:
    """None unless it is a table with other things than genes in it."""
    for separator in "\t;,| ":
        spaced = (" ".join(line.split()) for line in lines) if separator == " " else lines
        rows = [next(csv.reader([line[:5000]], delimiter=separator)) for line in spaced]
        width = len(rows[-1]) if rows else 0
        if width > 1 and sum(len(row) == width for row in rows) >= max(2, 0.6 * len(rows)):
            break
    else:
        return None
    full = [row for row in rows if len(row) == width]
    sample = full[1 : _ROWS_TRIED + 1]  # the first may be a heading
    columns = [[row[number].strip() for row in sample] for number in range(width)]
    is_numeric = [all(map(_is_number, cells)) for cells in columns]
    kept = [
        n for n, cells in enumerate(columns) if not is_numeric[n] and _are_genes(cells, meaning)
    ]
    if not kept:  # row numbers and counts look like Gene IDs, so these come last
        numbers = [n for n in range(width) if is_numeric[n] and _are_genes(columns[n], meaning)]
        kept = [n for n in numbers if re.search("(?i)entrez|gene", full[0][n])] or numbers
    is_plain = len(sample) < 3 or separator == " "  # as a few lines of names may be by chance
    if not kept or len(kept) == width or (is_plain and not any(is_numeric) and separator != "\t"):
        return None
    first = rows.index(full[0])  # a title may stand above it
    has_heading = not any(meaning(_trimmed(full[0][n])).proteins for n in kept)
    has_heading = has_heading and not any(map(_FIGURE.fullmatch, full[0]))
    cells = [row[n] for row in rows[first + has_heading :] for n in kept if n < len(row)]
    above = {
        line: any(meaning(_trimmed(one)).is_exact for one in _cells(line)) for line in lines[:first]
    }
    left_out = [line for line, has_genes in above.items() if not has_genes]
    left_out += [full[0][n] for n in range(width) if n not in kept]
    cells = [*(line for line, has_genes in above.items() if has_genes), *cells]
    return cells, [one.strip()[:40] or "(blank)" for one in left_out]


def _are_genes(cells: list[str], meaning: Lookup) -> bool:
    """Not descriptions, nor a word such as "yes" that is also some gene's synonym."""
    names = [_trimmed(_BETWEEN.split(cell)[0]) for cell in cells if not is_blank(cell)]
    exact = sum(meaning(name).is_exact for name in names)
    synonyms = {name for name in names if name.count(" ") < 2 and meaning(name).proteins}
    return bool(names) and (exact >= len(names) / 4 or len(synonyms) >= max(len(names) / 2, 2))


def _is_number(cell: str) -> bool:
    return is_blank(cell) or cell.isdecimal() or bool(_FIGURE.fullmatch(cell))


def _trimmed(cell: str) -> str:
    cell = " ".join(cell.split()).strip(" .:*†`=!?").removeprefix("and ")
    if cell.count("(") != cell.count(")") or (cell[:1], cell[-1:]) == ("(", ")"):
        cell = cell.strip("() ")
    return _WHOLE_NUMBER.sub(r"\1", cell)[:_LONGEST_NAME]


def _in_cell(cell: str, meaning: Lookup) -> list[str]:
    name = _trimmed(cell)
    if not re.search(r"[^\W_]", name) or _FIGURE.fullmatch(name):
        return []
    if meaning(name).is_exact:
        return [name]
    if is_blank(name) or _HEADING.fullmatch(name):
        return []
    words = cell.split()
    if len(words) > 1 and all(meaning(_trimmed(word)).is_exact for word in words):
        return list(map(_trimmed, words))  # even if a complex has this name
    series = _in_series(name, meaning)
    if meaning(name).proteins:  # "SMAD2/3" is also a family's name
        return series if _SERIES.fullmatch(name) and _are_all_known(series, meaning) else [name]
    if (bare := _ASIDE.sub("", cell)) != cell and bare.strip():
        return _with_asides(_in_cell(bare, meaning), _ASIDE.findall(cell), meaning)
    return _in_words(words, meaning) or [name] if len(words) > 1 else series


def _are_all_known(names: list[str], meaning: Lookup) -> bool:
    return all(meaning(one).proteins and not meaning(one).is_doubtful for one in names)


def _with_asides(names: list[str], asides: list[str], meaning: Lookup) -> list[str]:
    """Brackets hold a remark in "MDM2 (a ligase)", and the genes in "kinases (LATS1, LATS2)"."""
    if any(meaning(one).is_exact for one in names):
        return names
    within = (_trimmed(one) for aside in asides for one in _BETWEEN.split(aside))
    symbols = [one for one in within if meaning(one).is_exact and not one.isdecimal()]
    return [*names, *symbols] if len(names) > 1 else symbols or names


def _in_words(words: list[str], meaning: Lookup) -> list[str]:
    """The longest names first. Empty if the words seem one thing, as in "TP53 inhibitor"."""
    is_numbers = all(map(_is_number, words))
    names, start = [], 0
    while start < len(words):
        ends = range(min(start + _MOST_WORDS, len(words)), start + 1, -1)
        if len(words) > _MOST_WORDS and meaning(_trimmed(words[start])).is_exact:
            ends = range(0)
        spans = (end for end in ends if meaning(_trimmed(" ".join(words[start:end]))).proteins)
        end = next(spans, start + 1)
        if end > start + 1 or is_numbers or not words[start].isdecimal():  # not a rank or a count
            names += _in_cell(" ".join(words[start:end]), meaning)
        start = end
    unknown = [name for name in names if not meaning(name).proteins]
    is_prose = any(name.isalpha() and name.islower() for name in unknown)
    return [] if is_prose and len(unknown) >= len(names) / 2 else names


def _in_series(name: str, meaning: Lookup) -> list[str]:
    """ "SMAD2/3", "YAP1/WWTR1", and a pair such as "YAP1-TEAD4"."""
    if series := _SERIES.fullmatch(name):
        return [series[1] + ending for ending in series[2].split("/")]
    for mark, has_synonyms in (("[/+]", True), ("[-–:]+", False)):
        found = [meaning(part) for part in re.split(mark, name) if not part.isdecimal()]
        is_split = all(one.is_exact or (has_synonyms and one.proteins) for one in found)
        if len(found) == len(parts := re.split(mark, name)) > 1 and is_split:
            return parts
    return [name]
