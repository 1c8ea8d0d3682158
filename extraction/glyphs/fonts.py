"""Which letter a glyph is. Journals' fonts often hide their Greek letters, or call them Latin."""

import ctypes
import io
import re
from functools import cached_property
from typing import Any

from pypdfium2 import raw

UNKNOWN = "\ufffd"
_AS_IN_SYMBOL = str.maketrans(
    "abcdefghiklmnpqrstuwxyzDFGLPQSWY", "αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩΨ"
)
_SYMBOL_FONT = re.compile(r"(?i)symbol(?!.*unicode)")
_ONLY_GREEK = {*"abdegklmvzD"}  # a font with any other letter is for ordinary words
# The names that Linotype's Mathematical Pi and Universal Greek give their glyphs.
_LINOTYPE = {
    **{f"H{9251 + number}": letter for number, letter in enumerate("αβγδεζηθικλμνξοπρσςτυφχψω")},
    "H9278": "φ",
    "H9280": "ε",
    "H9003": "Γ",
    "H9004": "Δ",
    "H11001": "+",
    "H11002": "−",
    "H11003": "×",
    "H11005": "=",
    "H11006": "±",
    "H11011": "~",
    "H11021": "<",
    "H11022": ">",
    "H11032": "′",
    "H11349": "≤",
    "H11350": "≥",
}
_MOST_GLYPHS, _TOLERANCE = 60, 2.5  # the latter in thousandths of the font's size


class Font:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        name = ctypes.create_string_buffer(256)
        raw.FPDFFont_GetBaseFontName(handle, name, len(name))
        self.name = re.sub(r"^[A-Z]{6}\+|\+[0-9a-f]{2}$", "", name.value.decode("latin-1"))

    def letter(self, code: int) -> str:
        if 0xF020 < code < 0xF07F:  # where Word keeps the Symbol font
            return chr(code & 0xFF).translate(_AS_IN_SYMBOL)
        if code < 32 or 0xD800 <= code < 0xF900 or code > 0x10FFFF:
            return UNKNOWN
        if code in (0xAD, 0x2010, 0x2011, 0xFFFE):
            return "-"
        return chr(code).translate(_AS_IN_SYMBOL) if self._is_greek else chr(code)

    def letter_of_shape(self, bottom: float, top: float) -> str:
        """PDFium does not tell a glyph's name, but few glyphs of a small font are equally high."""
        alike = [
            name
            for name, (low, high) in self._shapes.items()
            if abs(low - 1000 * bottom) < _TOLERANCE and abs(high - 1000 * top) < _TOLERANCE
        ]
        return _LINOTYPE.get(alike[0], UNKNOWN) if len(alike) == 1 else UNKNOWN

    @cached_property
    def _is_greek(self) -> bool:
        if not self.name.startswith("AdvP"):  # the 3B2 typesetting system's
            return bool(_SYMBOL_FONT.match(self.name))
        letters = {name for name in self._shapes if len(name) == 1}
        return bool(letters) and letters <= _ONLY_GREEK

    @cached_property
    def _shapes(self) -> dict[str, tuple[float, float]]:
        """The bottom and top of each glyph, if the font is small and embedded as CFF."""
        from fontTools.cffLib import CFFFontSet

        size = ctypes.c_size_t()
        raw.FPDFFont_GetFontData(self._handle, None, 0, size)
        data = (ctypes.c_uint8 * size.value)()
        raw.FPDFFont_GetFontData(self._handle, data, size.value, size)
        try:
            (fonts := CFFFontSet()).decompile(io.BytesIO(bytes(data)), None)
            glyphs = fonts[0].CharStrings
            names = list(glyphs.keys()) if len(glyphs) <= _MOST_GLYPHS else []
            boxes = {name: glyphs[name].calcBounds(glyphs) for name in names}
        except Exception:  # fontTools has no error of its own for another kind of font
            return {}
        return {name: (box[1], box[3]) for name, box in boxes.items() if box}
