"""A program of its own: reads a PDF from standard input, and prints its lines of text as JSON.

PDFium is native code, which a bad file may crash or stall. This imports nothing of the project,
so that it starts quickly.
"""

import ctypes
import json
import math
import re
import resource
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|[.-]B[dI]?\b|CMBX")
_GREEK_FONT = re.compile(r"(?i)^symbol(?!.*unicode)")
_GREEK = str.maketrans("abcdefghijklmnopqrstuwxyzDFGLPQSWY", "αβχδεφγηιφκλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ")
_MATRIX, _NAME = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
_WIDEST_SPACE, _WIDEST_AFTER_NUMBER = 1.3, 0.7  # in font sizes


class Glyph(NamedTuple):
    letter: str  # with a space before it, if it starts a word
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float
    font: str


def main(most_pages: int, most_letters: int, seconds: int, memory: int) -> dict[str, Any]:
    for limit, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_AS, memory)):
        with suppress(ValueError):  # macOS sets no limit on memory
            resource.setrlimit(limit, (most, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return {"fault": "encrypted" if is_locked else "damaged"}
    if len(document) > most_pages:
        return {"fault": "pages"}
    pages = []
    for page in document:
        text = page.get_textpage()
        if (most_letters := most_letters - text.count_chars()) < 0:
            return {"fault": "letters"}
        has_image = any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        lines = list(map(_described, _lines(_glyphs(text, page))))
        pages.append({"height": page.get_height(), "has_image": has_image, "lines": lines})
        page.close()
    return {"pages": pages, "subject": document.get_metadata_value("Subject")}


def _glyphs(text: Any, page: Any) -> Iterator[Glyph]:
    """Those that are upright on the page as it is shown. Stamps in the margin are not."""
    handle, box, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    turn = complex(0, -1) ** (page.get_rotation() // 90)
    left, bottom, right, top = page.get_bbox()
    page_top = max((complex(left, bottom) * turn).imag, (complex(right, top) * turn).imag)
    space = ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in (10, 13) and raw.FPDFText_IsGenerated(handle, index):
            continue  # PDFium also ends a line at each superscript
        if code in (32, 160):
            space = " "
            continue
        size, font = _style(handle, index, turn)
        if size:
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            ends = (complex(box.left, box.top) * turn).real, (complex(box.right, box.bottom) * turn).real
            letter = "-" if code == 2 and raw.FPDFText_IsHyphen(handle, index) else _letter(code, font)
            baseline = page_top - (complex(x.value, y.value) * turn).imag
            yield Glyph(space + letter, min(ends), max(ends), baseline, size, font)
        space = ""


def _style(handle: Any, index: int, turn: complex) -> tuple[float, str]:
    """The size is 0 unless the letter is upright."""
    raw.FPDFText_GetMatrix(handle, index, _MATRIX)
    along = complex(_MATRIX.a, _MATRIX.b) * turn
    if along.real <= 10 * abs(along.imag):
        return 0, ""
    height = abs(_MATRIX.a * _MATRIX.d - _MATRIX.b * _MATRIX.c) / abs(along)
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * height
    raw.FPDFText_GetFontInfo(handle, index, _NAME, len(_NAME), None)
    font = re.sub(r"^[A-Z]{6}\+|\+[0-9a-f]{2}$", "", _NAME.value.decode("latin-1"))
    return round(size, 1) if math.isfinite(size) else 0, font


def _letter(code: int, font: str) -> str:
    if 0xF020 <= code < 0xF100 or (code < 128 and _GREEK_FONT.match(font)):
        return chr(code & 0xFF).translate(_GREEK)  # the Symbol font has Greek in Latin's places
    if code < 32 or 0xD800 <= code < 0xF900 or code > 0x10FFFF:
        return "\ufffd"  # the font does not say which letter it is
    return "-" if code in (0xAD, 0x2010, 0x2011, 0xFFFE) else chr(code)


def _lines(glyphs: Iterator[Glyph]) -> Iterator[list[Glyph]]:
    """A wide gap ends one, as between two columns or after a line's number."""
    line, largest = list[Glyph](), Glyph("", 0, 0, 0, 0, "")
    for glyph in glyphs:
        if line:
            last, size = line[-1], max(largest.size, glyph.size)
            is_number = len(line) < 5 and "".join(one.letter for one in line).strip().isdecimal()
            widest = _WIDEST_AFTER_NUMBER if is_number else _WIDEST_SPACE
            is_level = abs(glyph.baseline - largest.baseline) < 0.62 * size
            if not is_level or not -2 * size < glyph.left - last.right < widest * size:
                yield line
                line = []
            elif glyph.left - last.right > 0.17 * size and glyph.letter[0] != " ":
                glyph = glyph._replace(letter=" " + glyph.letter)
        largest = largest if line and largest.size >= glyph.size else glyph
        line.append(glyph)
    if line:
        yield line


def _described(line: list[Glyph]) -> list[Any]:
    """As the fields of `Line`."""
    size = Counter(one.size for one in line).most_common(1)[0][0]
    font = Counter(one.font for one in line).most_common(1)[0][0]
    baseline = next(one.baseline for one in line if one.size == size)
    runs: list[list[Any]] = []
    for one in line:
        is_raised = one.size < 0.9 * size and one.baseline < baseline - 0.15 * size
        if runs and runs[-1][1] == is_raised:
            runs[-1][0] += one.letter
        else:
            runs.append([one.letter, is_raised])
    is_bold = sum(bool(_BOLD.search(one.font)) for one in line) > 0.9 * len(line)
    return [runs, line[0].left, line[-1].right, baseline, size, font, is_bold]


if __name__ == "__main__":
    json.dump(main(*map(int, sys.argv[1:])), sys.stdout)
