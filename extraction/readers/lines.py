"""The lines and paragraphs of a text file, as a stream."""

import io
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import IO

from extraction.readers.record import LONGEST_TEXT
from extraction.text.decoding import decode


def read_lines(file: IO[bytes]) -> Iterator[str]:
    """Each ends in "\\n", whatever the file has there, unless the file ends without."""
    # Line by line, so that one stray byte cannot garble every Greek letter in the file. But UTF-16
    # cannot be cut at the byte of a line feed.
    is_wide = b"\0" in file.read(100)
    file.seek(0)
    for piece in [file.read()] if is_wide else file:
        for line in io.StringIO(decode(piece), newline=None):
            yield line.lstrip("\ufeff")  # files that were joined have a mark each


def paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """The runs of lines that are not empty, with single spaces.

    More words or lines than a record may have characters are not worth their memory.
    """
    parts = (part for line in lines for part in line.splitlines())
    tidy = (" ".join(part.split(maxsplit=LONGEST_TEXT)) for part in parts)
    return (list(islice(run, LONGEST_TEXT)) for has_text, run in groupby(tidy, bool) if has_text)
