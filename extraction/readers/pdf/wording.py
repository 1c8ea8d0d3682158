"""Makes a paragraph of lines: mends broken words, and keeps citations apart from names."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from extraction.readers.full_text.citations import NUMBERS, citation_finder, marked
from extraction.readers.markup import joined_runs
from extraction.readers.pdf.pages import Line

_WORD = re.compile(r"\w+(?:-\w+)*")
_LAST_WORD = re.compile(r"(\w+)-$")
_BROKEN_WORD = re.compile(r"\b(\w+)-\n(\w+)")
_SYLLABLES = re.compile("[A-Za-z][a-z]+-[a-z]+")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_TAKES_A_POWER = re.compile(
    r"(?:(?<![\w-])(?:[0-9]+|[cmnkμµ]m|[a-zA-ZÅχ])|^|\s)$"
)  # "10", "cm", "R"
_FEWEST_RAISED_CITATIONS = 8
_SUSPENDED = ("and", "or", "to")  # "pre- and post-treatment"
_Run = tuple[str, bool]


class Wording:
    """What the whole article shows about its own spelling and its way of citing."""

    def __init__(self, lines: Sequence[Line]) -> None:
        text = _plain("\n".join(line.text for line in lines))
        words = _WORD.findall(text.lower().replace("-\n", "_ _"))  # no halves of words
        parts = [word.split("-") for word in words]
        self._words = {part for word in parts for part in word}
        self._compounds = {pair for word in parts for pair in pairwise(word)}
        breaks = _BROKEN_WORD.findall(text.lower())
        joined = sum(head + tail in self._words for head, tail in breaks)
        # A word processor breaks a line only at a hyphen that is there anyway.
        self._breaks_words = sum(pair in self._compounds for pair in breaks) <= 2 * joined + 2
        raised = sum(_is_citation(line.runs, n) for line in lines for n in range(len(line.runs)))
        self._raises_citations = raised >= _FEWEST_RAISED_CITATIONS
        self._with_citations = citation_finder("\n".join(map(self._of_line, lines)))

    def paragraph(self, lines: Sequence[Line]) -> str:
        runs: list[_Run] = []
        for line in lines:
            (first, is_raised), *rest = ((_plain(text), raised) for text, raised in line.runs)
            if runs:
                last, was_raised = runs.pop()
                runs.append((self._ending(last.rstrip(), first.lstrip()), was_raised))
            runs += [(first.lstrip(), is_raised), *rest]
        return self._with_citations(self._joined(runs))

    def _of_line(self, line: Line) -> str:
        return self._joined(line.runs)

    def _joined(self, runs: Sequence[_Run]) -> str:
        return joined_runs(
            (marked(run[0]), False) if self._raises_citations and _is_citation(runs, n) else run
            for n, run in enumerate(runs)
        )

    def _ending(self, line: str, following: str) -> str:
        """The line, ready for the next to be appended."""
        broken, start = _LAST_WORD.search(line[-60:]), re.match(r"\w+", following)
        if not broken or not start:
            return line if re.search(r"\S[/–—-]$", line[-2:]) else f"{line} "
        head, tail = broken[1], start[0]
        if (head.lower(), tail.lower()) in self._compounds:
            return line
        if (head + tail).lower() in self._words:
            return line[:-1]
        if tail in _SUSPENDED:
            return f"{line} "
        are_syllables = _SYLLABLES.fullmatch(f"{head}-{tail}")
        are_words = len(head) > 3 and len(tail) > 3 and {head.lower(), tail} <= self._words
        return line[:-1] if self._breaks_words and are_syllables and not are_words else line


def _is_citation(runs: Sequence[_Run], number: int) -> bool:
    """Not a power, or the mass of an isotope."""
    text, is_raised = runs[number]
    if not is_raised or not number or not NUMBERS.fullmatch(text.strip()):
        return False
    following = runs[number + 1][0] if number + 1 < len(runs) else ""
    return not (following[:1].isalpha() or _TAKES_A_POWER.search(runs[number - 1][0][-12:]))


def _plain(text: str) -> str:
    return _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
