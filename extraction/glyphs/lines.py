"""Groups letters into lines."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from extraction.glyphs.letters import Glyph

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|[.-]B[dI]?\b|CMBX")
_NARROWEST_SPACE, _WIDEST_SPACE, _WIDEST_AFTER_NUMBER = 0.12, 1.3, 0.7  # in font sizes


def lines_of(glyphs: Iterator[Glyph]) -> Iterator[list[Glyph]]:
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
            elif glyph.left - last.right > _NARROWEST_SPACE * size and glyph.letter[0] != " ":
                glyph = glyph._replace(letter=" " + glyph.letter)
        largest = largest if line and largest.size >= glyph.size else glyph
        line.append(glyph)
    if line:
        yield line


def described(line: list[Glyph]) -> list[Any]:
    """As the fields of `readers.pdf.pages.Line`."""
    size = Counter(one.size for one in line).most_common(1)[0][0]
    fonts = Counter(one.font for one in line)
    baseline = next(one.baseline for one in line if one.size == size)
    runs: list[list[Any]] = []
    for one in line:
        is_raised = one.size < 0.9 * size and one.baseline < baseline - 0.15 * size
        if runs and runs[-1][1] == is_raised:
            runs[-1][0] += one.letter
        else:
            runs.append([one.letter, is_raised])
    is_bold = sum(count for name, count in fonts.items() if _BOLD.search(name)) > 0.9 * len(line)
    return [runs, line[0].left, line[-1].right, baseline, size, fonts.most_common(1)[0][0], is_bold]
