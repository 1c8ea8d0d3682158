"""The letters of a page, in the order in which they are drawn."""

import ctypes
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import raw

from extraction.glyphs.fonts import UNKNOWN, Font


class Glyph(NamedTuple):
    letter: str  # with a space before it, if it starts a word
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float
    font: str


def glyphs_of(page: Any, text: Any) -> Iterator[Glyph]:
    """Those that are upright on the page as it is shown. Stamps in the margin are not."""
    handle, box, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    turn = complex(0, -1) ** (page.get_rotation() // 90)
    left, bottom, right, top = page.get_bbox()
    page_top = max((complex(left, bottom) * turn).imag, (complex(right, top) * turn).imag)
    styles, fonts, space = dict[bytes, tuple[float, Font]](), dict[bytes, Font](), ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in (32, 160):
            space = " "
            continue
        # PDFium adds line breaks, also at each superscript. They belong to no run of text.
        if not (run := raw.FPDFText_GetTextObject(handle, index)):
            continue
        if (key := bytes(run)) not in styles:
            font = raw.FPDFTextObj_GetFont(run)
            known = fonts.get(bytes(font)) or fonts.setdefault(bytes(font), Font(font))
            styles[key] = _size(handle, index, turn), known
        size, font = styles[key]
        if size:
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            if (letter := font.letter(code)) == UNKNOWN:
                letter = _recovered(text, index, font, size, y.value)
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            corners = complex(box.left, box.top) * turn, complex(box.right, box.bottom) * turn
            start, end = sorted(corner.real for corner in corners)
            baseline = page_top - (complex(x.value, y.value) * turn).imag
            yield Glyph(space + letter, start, end, baseline, size, font.name)
        space = ""


def _size(handle: Any, index: int, turn: complex) -> float:
    """0 unless the letter is upright."""
    raw.FPDFText_GetMatrix(handle, index, matrix := raw.FS_MATRIX())
    along = complex(matrix.a, matrix.b) * turn
    if not along.real > 10 * abs(along.imag):
        return 0
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / abs(along)
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * height
    return round(size, 1) if math.isfinite(size) else 0


def _recovered(text: Any, index: int, font: Font, size: float, baseline: float) -> str:
    if raw.FPDFText_IsHyphen(text.raw, index) == 1:  # at the end of a line
        return "-"
    _, bottom, _, top = text.get_charbox(index)
    return font.letter_of_shape((bottom - baseline) / size, (top - baseline) / size)
