"""Geometry for the SVG of a dependency graph: words on a line, arcs above them."""

from typing import NamedTuple

from curation.models.relations import Evidence
from curation.presentation.marks import roles_of
from extraction.syntax.graph import Arc
from extraction.text.spans import Span

_CONTEXT_WORDS = 2
_LONGEST_WORD = 30
_LETTER_WIDTH, _CAPITAL_WIDTH, _LABEL_LETTER_WIDTH = 7.2, 9.4, 6.2
_GAP, _LEVEL_HEIGHT, _CORNER = 14, 20, 7


class DrawnWord(NamedTuple):
    text: str
    role: str
    x: int  # of its centre
    width: int

    @property
    def left(self) -> int:
        return self.x - self.width // 2


class DrawnArc(NamedTuple):
    path: str
    label: str
    label_x: int
    label_y: int
    is_matched: bool


class Diagram(NamedTuple):
    """The words stand on y = 0, and the picture reaches up to `top`."""

    words: list[DrawnWord]
    arcs: list[DrawnArc]
    width: int
    top: int
    is_cropped: bool

    @property
    def height(self) -> int:
        return 26 - self.top


def diagram_of(evidence: Evidence, *, whole: bool = False) -> Diagram:
    """Unless `whole`, only the match and a little context, so that long sentences stay legible."""
    spans = [Span(*span) for span in evidence.graph["words"]]
    matched = [Arc(*arc) for arc in evidence.graph["matched"]]
    ends = [index for arc in matched for index in arc[:2]]
    shown = range(len(spans))
    if ends and not whole:
        shown = shown[max(0, min(ends) - _CONTEXT_WORDS) : max(ends) + _CONTEXT_WORDS + 1]
    others = [Arc(*arc) for arc in evidence.graph["arcs"] if arc[0] in shown and arc[1] in shown]
    text, roles = evidence.abstract.record.text, roles_of(evidence)
    labels = {
        index: (_shortened(spans[index].of(text)), roles.get(spans[index], "")) for index in shown
    }
    if shown.start:
        labels = {-1: ("…", ""), **labels}
    if shown.stop < len(spans):
        labels[len(spans)] = ("…", "")
    words = _place_words(labels, others + matched)
    levels = _levels(others + matched)
    last = list(words.values())[-1]
    return Diagram(
        words=list(words.values()),
        arcs=[_draw(arc, words, level, arc in matched) for arc, level in levels.items()],
        width=last.left + last.width + 2,
        top=-max(levels.values(), default=0) * _LEVEL_HEIGHT - 14,
        is_cropped=len(shown) < len(spans),
    )


def _shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_WORD else f"{word[: _LONGEST_WORD - 1]}…"


def _place_words(labels: dict[int, tuple[str, str]], arcs: list[Arc]) -> dict[int, DrawnWord]:
    words: dict[int, DrawnWord] = {}
    edge = 2
    for index, (text, role) in labels.items():
        letters = sum(_LETTER_WIDTH if c.islower() else _CAPITAL_WIDTH for c in text)
        width = round(letters) + 10 * bool(role)
        x = edge + width // 2
        for arc in arcs:  # an arc has to be as wide as its label
            if max(arc[:2]) == index:
                x = max(x, words[min(arc[:2])].x + round(len(arc.label) * _LABEL_LETTER_WIDTH) + 22)
        words[index] = DrawnWord(text, role, x, width)
        edge = x + width // 2 + _GAP
    return words


def _levels(arcs: list[Arc]) -> dict[Arc, int]:
    """Each arc runs one level above the highest shorter arc that it passes over."""
    levels: dict[Arc, int] = {}
    heights: dict[int, int] = {}  # over the gap that follows each word
    for arc in sorted(arcs, key=lambda arc: abs(arc.head - arc.dependent)):
        gaps = range(min(arc[:2]), max(arc[:2]))
        levels[arc] = 1 + max((heights.get(gap, 0) for gap in gaps), default=0)
        heights.update(dict.fromkeys(gaps, levels[arc]))
    return levels


def _draw(arc: Arc, words: dict[int, DrawnWord], level: int, is_matched: bool) -> DrawnArc:
    way = 1 if arc.dependent > arc.head else -1
    # Arcs leave a word beside its centre, higher ones nearer to it, and arrive at the centre.
    start = words[arc.head].x + way * max(3, 11 - 2 * level)
    end, y, bend = words[arc.dependent].x, -level * _LEVEL_HEIGHT, way * _CORNER
    path = (
        f"M{start} 0V{y + _CORNER}q0 {-_CORNER} {bend} {-_CORNER}H{end - bend}"
        f"q{bend} 0 {bend} {_CORNER}V0l-3 -6m6 0l-3 6"
    )
    return DrawnArc(path, arc.label, (start + end) // 2, y - 3, is_matched)
