"""The lines and paragraphs of a text file, as a stream."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import IO

from extraction.errors import UserError
from extraction.readers.record import LONGEST_TEXT
from extraction.text.decoding import decode

_NOT_UTF_8 = re.compile("[\udc80-\udcff]")


def read_lines(file: IO[bytes]) -> Iterator[str]:
    """Each ends in "\\n", whatever the file has there, unless the file ends without."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    text = io.TextIOWrapper(file, encoding, errors)
    try:
        for line in text:
            # Line by line, so that one stray byte cannot garble every Greek letter in the file.
            if not line.isascii() and _NOT_UTF_8.search(line):
                line = decode(line.encode(errors="surrogateescape"))
            yield line.lstrip("\ufeff")  # files that were joined have a mark each
    except UnicodeDecodeError:
        raise UserError("This is not a text file, or its UTF-16 is damaged or cut off.") from None
    finally:
        if not file.closed:
            text.detach()  # or it would close the caller's file


def paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """The runs of lines that are not empty, with single spaces.

    More words or lines than a record may have characters are not worth their memory.
    """
    parts = (part for line in lines for part in line.splitlines())
    tidy = (" ".join(part.split(maxsplit=LONGEST_TEXT)) for part in parts)
    return (list(islice(run, LONGEST_TEXT)) for has_text, run in groupby(tidy, bool) if has_text)
