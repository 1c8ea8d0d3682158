"""Word documents: their tables as tables, and their paragraphs as the lines of a text file."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from string import ascii_letters
from typing import IO, Any

from extraction.errors import UserError
from extraction.readers.lines import tidy_lines
from extraction.readers.markup import joined_runs
from extraction.readers.other_formats import refuse_table
from extraction.readers.plain_text import read_plain_text
from extraction.readers.pmid_lists import Found
from extraction.readers.record import Remark
from extraction.readers.tables import read_grid
from extraction.readers.text_formats import reader_for

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word's own dialogue for Greek letters stores "b" in this font, not "β".
_SYMBOL_FONT = str.maketrans(
    ascii_letters + "\xa2\xa3\xae\xb3\xb4",
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ′≤→≥×",
)
_SYMBOL_CODES = {0xF000 + code: code for code in range(32, 256)}
_LONGEST_CAPTION = 200


def read_word(file: IO[bytes]) -> Iterator[Found]:
    from docx import Document  # slow to import, and seldom needed

    document = Document(file)
    heading_styles = {
        style.style_id for style in document.styles if f"{style.name}".startswith(("Head", "Title"))
    }
    lines, titles, tables_read, tables_left = list[str](), set[str](), 0, 0
    for block in _inside(document.element.body, f"{_W}p", f"{_W}tbl"):
        if block.tag == f"{_W}p":
            lines += (text := _text(block)).splitlines() or [""]
            if text and (block.style in heading_styles or _is_bold(block)):
                titles.update(tidy_lines([text]))
            continue
        rows = [list(map(_cell, _inside(row, f"{_W}tc"))) for row in _inside(block, f"{_W}tr")]
        if found := read_grid(f"Table {tables_read + tables_left + 1}", enumerate(rows, 1)):
            tables_read += 1
            yield from found
        elif all(len(row) == 1 for row in rows):  # a frame around text
            lines += [line for (cell,) in rows for line in ("", *cell.splitlines())]
        else:
            tables_left += 1
    longest = max(map(len, map(str.strip, lines)), default=0)
    if longest > (_LONGEST_CAPTION if tables_read or tables_left else 0):
        yield from _read_paragraphs([f"{line}\n" for line in lines], titles)
    elif not tables_read:
        if tables_left:
            refuse_table()
        raise UserError("The document has no text.")
    if tables_left:
        yield Remark("Tables left out, with no PMID or Abstract column", tables_left)


def _read_paragraphs(lines: list[str], titles: set[str]) -> Iterator[Found]:
    if (read := reader_for(iter(lines))) is not read_plain_text:
        return read(iter(lines))
    is_wrapped = any(one[-2:-1].isalnum() and other[0].islower() for one, other in pairwise(lines))
    has_gaps = sum(has_text for has_text, _ in groupby(bool(line.strip()) for line in lines)) > 1
    ending = "" if is_wrapped or has_gaps else "\n"  # else a paragraph's end is its only mark
    return read_plain_text((line + ending for line in lines), titles)


def _inside(parent: Any, *tags: str) -> Iterator[Any]:
    """Also within links, fields and tracked insertions, which the library's own lists leave out."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in (f"{_W}del", f"{_W}moveFrom"):
            yield from _inside(child, *tags)


def _cell(cell: Any) -> str:
    return "\n".join(map(_text, _inside(cell, f"{_W}p")))


def _text(paragraph: Any) -> str:
    runs = _inside(paragraph, f"{_W}r")
    return joined_runs((_letters(run), _format(run, "vertAlign") == "superscript") for run in runs)


def _letters(run: Any) -> str:
    def of(part: Any) -> str:
        if part.tag == f"{_W}sym" and part.get(f"{_W}font") == "Symbol":
            return _as_symbols(chr(int(part.get(f"{_W}char"), 16)))
        is_text = part.tag in (f"{_W}{tag}" for tag in ("t", "tab", "br", "cr", "noBreakHyphen"))
        return str(part) if is_text else ""

    text = "".join(map(of, run))
    return _as_symbols(text) if _format(run, "rFonts", "ascii") == "Symbol" else text


def _as_symbols(text: str) -> str:
    return text.translate(_SYMBOL_CODES).translate(_SYMBOL_FONT)


def _is_bold(paragraph: Any) -> bool:
    runs = (run for run in _inside(paragraph, f"{_W}r") if run.findtext(f"{_W}t", "").strip())
    return all(_format(run, "b") not in (None, "0", "false") for run in runs)


def _format(run: Any, name: str, attribute: str = "val") -> str | None:
    setting = run.find(f"{_W}rPr/{_W}{name}")
    return None if setting is None else setting.get(f"{_W}{attribute}", "")
