"""From lines on pages to blocks in reading order, without running heads and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median_low

from extraction.readers.full_text.titles import LABEL, kind_of
from extraction.readers.pdf.columns import in_reading_order
from extraction.readers.pdf.pages import Line, Page

_MARGIN = 0.11  # of a page's height
_NUMBER_ALONE = re.compile(r"[0-9]{1,5}")
_STOP = re.compile(r"(?<!\bal)(?<!\bFig)(?<!\be\.g)(?<!\bi\.e)[.!?][\"'”’)\]]*$")


@dataclass
class Block:
    """A paragraph or a heading, or as much of one as stands in one column."""

    lines: list[Line]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def style(self) -> tuple[float, str]:
        return usual_style(self.lines)

    @property
    def size(self) -> float:
        return self.style[0]

    @property
    def page(self) -> int:
        return self.lines[0].page


def usual_style(lines: Iterable[Line]) -> tuple[float, str]:
    """The size and font of most of the text."""
    counts = Counter[tuple[float, str]]()
    for line in lines:
        counts[line.size, line.font] += len(line.text)
    return counts.most_common(1)[0][0]


def ends_sentence(line: Line) -> bool:
    """A raised citation may follow the full stop."""
    level = "".join(text for text, is_raised in line.runs if not is_raised)
    return _STOP.search(level.rstrip()[-12:]) is not None


def blocks_of(pages: list[Page]) -> list[Block]:
    ordered = [line for lines in _without_furniture(pages) for line in in_reading_order(lines)]
    steps = defaultdict[float, list[float]](list)
    for above, line in pairwise(ordered):
        step = line.baseline - above.baseline
        if above.size == line.size and len(above.text) > 30 and 0.8 < step / line.size < 3:
            steps[line.size].append(step)
    spacing = {size: median_low(all_) for size, all_ in steps.items() if len(all_) > 2}
    blocks: list[Block] = []
    for line in ordered:
        if blocks and _goes_on(blocks[-1].lines, line, spacing.get(line.size, 1.3 * line.size)):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line]))
    return blocks


def _without_furniture(pages: list[Page]) -> Iterator[list[Line]]:
    """Running heads recur in one place, but for their numbers, on at least every other page."""

    def place(line: Line) -> tuple[str, int]:
        return re.sub(r"[\W\d]", "", line.text), round(line.baseline / 12)

    seen = Counter(key for page in pages for key in set(map(place, page.lines)))

    def is_furniture(line: Line, height: float) -> bool:
        is_in_margin = not _MARGIN < line.baseline / height < 1 - _MARGIN
        text, row = place(line)
        count = sum(seen[text, near] for near in (row - 1, row, row + 1))
        is_repeated = count >= (2 if is_in_margin else max(4, 0.6 * len(pages)))
        return bool(_NUMBER_ALONE.fullmatch(line.text)) or (
            is_repeated and not LABEL.match(line.text)
        )

    for height, lines in pages:
        yield [line for line in lines if line.text and not is_furniture(line, height or 1)]


def _goes_on(block: list[Line], line: Line, spacing: float) -> bool:
    above = block[-1]
    step, size = line.baseline - above.baseline, line.size
    if line.page != above.page or abs(size - above.size) > 0.06 * size:
        return False
    if abs(step) < 0.3 * size:  # after a wide space
        return 0 < line.left - above.right < 3 * size
    if not 0 < step < 1.25 * spacing or line.left > above.right or line.right < block[0].left:
        return False
    if kind_of(line.text) and line.text[0].isupper() and ends_sentence(above):
        return False
    if len(block) == 1 and kind_of(above.text) and above.text[0].isupper():
        return False
    width = max(line.right, *(one.right for one in block[-3:])) - min(line.left, above.left)
    is_short = above.right < min(line.left, above.left) + width - 3 * size
    if LABEL.match(block[0].text) and not _stands_out(block[0], line):
        return True
    if _stands_out(above, line) and (is_short or above.is_bold != line.is_bold):
        return not (ends_sentence(above) or is_short) and (line.text[0].islower() or len(block) > 2)
    is_indented = 0.6 * size < line.left - above.left < 5 * size
    has_room = above.right + size * len(line.text.split()[0]) * 0.6 < line.right
    return not (ends_sentence(above) and (is_indented or (is_short and has_room)))


def _stands_out(one: Line, other: Line) -> bool:
    return one.font != other.font and not LABEL.match(one.text)
