"""The lines and paragraphs of a text file, as a stream of bounded parts."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import IO, Any, TypeVar

from extraction.errors import UserError
from extraction.readers.record import LONGEST_TEXT
from extraction.text.decoding import encoding_of

LONGEST_LINE = 10_000_000
# Between one record and the next. Excel may end a file with a million empty rows.
MOST_LINES, MOST_CHARACTERS = 1_200_000, 50_000_000
_TELLING_CHARACTERS = 50_000
CONTROLS = re.compile("[\0-\x08\x0e-\x1b\x7f]")
Item = TypeVar("Item")


class _Borrowed(io.TextIOWrapper):
    def close(self) -> None:
        """The file stays open for its owner."""


def read_pieces(file: Any, encoding: str, longest: int = _TELLING_CHARACTERS) -> Iterator[str]:
    """The lines from the start of the file, and those that are longer in several pieces."""
    file.seek(0)
    text = _Borrowed(file, encoding, errors="replace")
    while piece := text.readline(longest):
        yield piece.lstrip("\ufeff")  # files that were joined have a mark each


def read_lines(file: IO[bytes], encoding: str = "") -> Iterator[str]:
    """Each ends in "\\n", whatever the file has there, unless the file ends without."""
    pieces = read_pieces(file, encoding or encoding_of(file)[0], LONGEST_LINE + 2)
    for number, line in enumerate(pieces, 1):
        if len(line) > LONGEST_LINE:
            raise UserError(f"Line {number:,} has more than {LONGEST_LINE:,} characters.")
        yield line


def without_controls(lines: Iterable[str]) -> Iterator[str]:
    """A space in the place of each keeps every offset."""
    return (CONTROLS.sub(" ", line) for line in lines)


def first_lines(lines: Iterator[str]) -> list[str]:
    """Enough of them to tell the format."""
    start, size = [], 0
    for line in lines:
        start.append(line)
        if (size := size + len(line)) >= _TELLING_CHARACTERS:
            break
    return start


def metered(
    read: Callable[[Iterator[str]], Iterable[Item]], lines: Iterable[str]
) -> Iterator[Item]:
    """What `read` makes of the lines. It is stopped where a record does not come to an end."""
    count = size = 0

    def counted() -> Iterator[str]:
        nonlocal count, size
        for number, line in enumerate(lines, 1):
            count, size = count + 1, size + len(line)
            if count > MOST_LINES or size > MOST_CHARACTERS:
                raise UserError(
                    f"No record ends within {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters"
                    f" from line {number - count + 1:,}."
                )
            yield line

    for item in read(counted()):
        count = size = 0
        yield item


def tidy_lines(lines: Iterable[str]) -> Iterator[str]:
    """With single spaces. More words than a record may have characters are not worth splitting."""
    parts = (part for line in lines for part in line.splitlines())
    return (" ".join(part.split(maxsplit=LONGEST_TEXT)) for part in parts)


def paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """The runs of lines that are not empty."""
    return (list(run) for has_text, run in groupby(tidy_lines(lines), bool) if has_text)
