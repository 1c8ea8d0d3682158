"""BibTeX and BibLaTeX, one entry at a time."""

import logging
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from extraction.readers.headings import fields_of, minding_unread, record_of
from extraction.readers.record import LONGEST_TEXT, BadRecord, Entry
from extraction.text.spelling import GREEK_NAMES

SIGNATURE = re.compile(r"(?m)^[ \t]*@[A-Za-z]+[ \t]*[{(]")
_LARGEST_ENTRY = 10 * LONGEST_TEXT
_SUPERSCRIPT = re.compile(r"(?:\\textsuperscript|\^)\{((?:[^{}]|\{[^{}]*\}){0,50})\}|(?<=\$)\^(\w)")
_SUBSCRIPT = re.compile(r"(?<!\\)_(?=\{|\w\$)")
# Not the prices in "$5 or $6".
_FORMULA = re.compile(r"(?<!\\)\$((?![0-9][0-9.,]* [a-z])[^$\s](?:[^$]{0,200}[^$\s\\])?)\$")
_SIGNS = {r"\textless": "<", r"\textgreater": ">", r"\textbar": "|", r"\textprime": "′"}
# An accent with its letter, any other command, or what groups and ligatures are written with.
_LATEX = re.compile(
    r"""\\(?:["'`^~=.]|[cvuHkr](?=[ {])) ?(?:\{\\?\w\}|\\?\w)|\\[A-Za-z]+(?:\{\})?|\\.|[{}]"""
    r"|(?<![-<])---?(?![->])|``|''|(?<=[\w.])~(?=\w)"
)
_GREEK = re.compile(rf"\\(?:text|up|Up)(?=(?i:{'|'.join(GREEK_NAMES)})\b)")
# A damaged entry is reported as a record, and should not be logged as well.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


def read_bibtex(lines: Iterable[str]) -> Iterator[Entry]:
    from bibtexparser import model  # slow to import, and seldom needed
    from bibtexparser.entrypoint import parse_string

    strings: dict[str, str] = {}
    for number, text in _entries(lines):
        where = f"The entry at line {number}"
        if len(text) > _LARGEST_ENTRY:
            yield BadRecord(f"{where} has more than {_LARGEST_ENTRY:,} characters.")
            continue
        for block in parse_string(text).blocks:
            # A key or a field that is given twice counts as an error, but does no harm here.
            entry = (
                block.ignore_error_block if isinstance(block, model.ParsingFailedBlock) else block
            )
            if isinstance(entry, model.String):
                strings[entry.key] = entry.value
            elif isinstance(entry, model.Entry):
                yield from _record(where, entry.fields, strings)
            elif entry is None:
                yield BadRecord(f"{where} is cut off, or lacks a brace or a comma.")


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line."""
    first, entry = 1, list[str]()
    for number, line in enumerate(lines, 1):
        if SIGNATURE.match(line):
            yield first, "".join(entry)
            first, entry = number, []
        if not re.match(r"\s*%+(\s*@|\s*\w+\s*=|\s*\}|\s*$)", line):  # commented out
            entry.append(line)
    yield first, "".join(entry)


def _record(where: str, given: list[Any], strings: dict[str, str]) -> Iterator[Entry]:
    named = {one.key.lower(): _plain(strings.get(one.value, str(one.value))) for one in given[::-1]}
    if named.get("eprinttype", "").lower() in ("pubmed", "pmid"):
        named.setdefault("pmid", named.get("eprint", ""))
    fields = {"types": named.get("type", ""), **fields_of(named)}
    others = () if "abstract" in fields else [one for one in named.items() if one[0] != "annote"]
    return minding_unread(where, record_of(where, fields), others)


def _plain(latex: str) -> str:
    """A LaTeX parser drops text at the % that exports leave bare, so it only gets the commands."""
    latex = _SUPERSCRIPT.sub(lambda raised: f"<sup>{raised[1] or raised[2] or ''}</sup>", latex)
    latex = _FORMULA.sub(r"\1", _SUBSCRIPT.sub("", latex))
    return _LATEX.sub(lambda command: _character(command[0][:50]), latex)


@lru_cache(maxsize=10_000)
def _character(command: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    if command in "{}":
        return ""
    command = _GREEK.sub(r"\\", command.removesuffix("{}"))
    named = (chr(code) for code, latex in get_builtin_uni2latex_dict().items() if latex == command)
    if character := _SIGNS.get(command) or next(named, ""):
        return character
    try:
        return str(LatexNodes2Text().latex_to_text(command))
    except (AttributeError, LookupError, TypeError, ValueError):  # it lacks its arguments
        return ""
