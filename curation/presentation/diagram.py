"""Geometry for the SVG of a dependency graph: words on a line, arcs above them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from curation.models.relations import Evidence
from curation.presentation.marks import roles_of
from extraction.syntax.graph import Arc
from extraction.text.spans import Span

_WIDEST = 750  # pixels: the room beside the queue and the button, in a window of 1280
_CONTEXT_WORDS = 2
_NOT_WORTH_FOLDING = 3  # letters
_LONGEST_WORD = 30
_LETTER_WIDTH, _CAPITAL_WIDTH, _M_WIDTH, _LABEL_LETTER_WIDTH = 7.2, 9.4, 12.5, 6.2
_GAP, _LEVEL_HEIGHT, _CORNER = 14, 20, 7


class _Label(NamedTuple):
    text: str
    role: str


_FOLD = _Label("…", "")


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
    may_shrink: bool  # for a match that is too wide even when folded

    @property
    def height(self) -> int:
        return 26 - self.top


def diagram_of(evidence: Evidence, *, whole: bool = False) -> Diagram:
    """Unless `whole`, the match with as much around it as fits, and the rest folded."""
    labels = _labels(evidence)
    matched = [Arc(*arc) for arc in evidence.graph["matched"]]
    all_arcs = [*(Arc(*arc) for arc in evidence.graph["arcs"]), *matched]
    needed = {index for arc in matched for index in arc[:2]}
    needed |= {index for index, label in enumerate(labels) if label.role}
    for shown in _ever_fewer(labels, needed) if needed and not whole else [set(range(len(labels)))]:
        arcs = [arc for arc in all_arcs if arc.head in shown and arc.dependent in shown]
        words = _place_words(labels, shown, arcs)
        if (width := max(word.left + word.width for word in words.values()) + 2) <= _WIDEST:
            break
    levels = _levels(arcs)
    return Diagram(
        words=list(words.values()),
        arcs=[_draw(arc, words, level, arc in matched) for arc, level in levels.items()],
        width=width,
        top=-max(levels.values(), default=0) * _LEVEL_HEIGHT - 14,
        is_cropped=len(shown) < len(labels),
        may_shrink=not whole,
    )


def _labels(evidence: Evidence) -> list[_Label]:
    """The two proteins go by their names: the 2 of "MEK1/2" is MEK2."""
    text, roles = evidence.abstract.text, roles_of(evidence)
    names = dict(zip(evidence.spans, (evidence.a_name, evidence.b_name), strict=True))
    labels = []
    for span in map(Span._make, evidence.graph["words"]):
        word = names.get(span) or span.of(text)
        role = roles.get(span) or next((roles[one] for one in roles if one.overlaps(span)), "")
        is_long = len(word) > _LONGEST_WORD
        labels.append(_Label(f"{word[: _LONGEST_WORD - 1]}…" if is_long else word, role))
    return labels


def _ever_fewer(labels: list[_Label], needed: set[int]) -> Iterator[set[int]]:
    """The words to show. First the context goes, then the stretches between, longest first."""

    def letters(stretch: range) -> int:
        return sum(len(labels[index].text) for index in stretch)

    first, last = min(needed), max(needed)
    yield set(range(len(labels))[max(0, first - _CONTEXT_WORDS) : last + _CONTEXT_WORDS + 1])
    yield (shown := set(range(first, last + 1)))
    stretches = [range(left + 1, right) for left, right in pairwise(sorted(needed))]
    for stretch in sorted(stretches, key=letters, reverse=True):
        if letters(stretch) > _NOT_WORTH_FOLDING:
            yield (shown := shown.difference(stretch))


def _place_words(labels: list[_Label], shown: set[int], arcs: list[Arc]) -> dict[int, DrawnWord]:
    ending_at = defaultdict(list)
    for arc in arcs:
        ending_at[max(arc[:2])].append(arc)
    words: dict[int, DrawnWord] = {}
    edge = 2
    for index, label in enumerate(labels):
        if index not in shown and index and index - 1 not in shown:
            continue
        text, role = label if index in shown else _FOLD
        width = round(sum(map(_letter_width, text))) + 10 * bool(role)
        x = edge + width // 2
        for arc in ending_at[index]:  # an arc has to be as wide as its label
            x = max(x, words[min(arc[:2])].x + round(len(arc.label) * _LABEL_LETTER_WIDTH) + 22)
        words[index] = DrawnWord(text, role, x, width)
        edge = x + width // 2 + _GAP
    return words


def _letter_width(letter: str) -> float:
    if letter in "mwMW":
        return _M_WIDTH
    return _LETTER_WIDTH if letter.islower() else _CAPITAL_WIDTH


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
