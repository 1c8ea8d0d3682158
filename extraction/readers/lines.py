"""The lines and paragraphs of a text file, a block at a time."""

import io
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import IO

from extraction.text.decoding import decode

_BLOCK_BYTES = 2**20


def read_lines(file: IO[bytes]) -> Iterator[str]:
    """Each ends in "\\n", whatever the file has there, unless the file ends without."""
    while block := file.read(_BLOCK_BYTES):
        # UTF-16 cannot be cut at the byte of a line feed.
        block += file.read() if b"\0" in block[:100] else file.readline()
        for line in io.TextIOWrapper(io.BytesIO(decode(block).encode()), "utf-8"):
            yield line.lstrip("\ufeff")  # files that were joined have a mark each


def paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """The runs of lines that are not empty, with single spaces."""
    tidy = (" ".join(part.split()) for line in lines for part in line.splitlines())
    return (list(run) for has_text, run in groupby(tidy, bool) if has_text)
