"""The lines of a download as it comes: plain, compressed or an archive of several files."""

from collections.abc import Iterator
from typing import IO

from extraction.errors import UserError
from extraction.readers import unpacking
from extraction.readers.lines import read_lines
from extraction.text.decoding import stated_unicode

LARGEST_CONTENT = 6_000_000_000


def lines_by_file(file: IO[bytes]) -> Iterator[Iterator[str]]:
    with unpacking.explaining_damage():
        content = unpacking.decompressed(file)
        if not unpacking.is_archive(unpacking.start_of(content)):
            yield _lines(content)
            return
        for name, member in unpacking.members(content, LARGEST_CONTENT):
            if name == "[Content_Types].xml":
                raise UserError("This is a workbook. Save it as tab-separated text or CSV.")
            yield _lines(member)


def _lines(content: IO[bytes]) -> Iterator[str]:
    """Only identifiers are used, so a letter that cannot be decoded does no harm."""
    with unpacking.explaining_damage():
        size = 0
        for line in read_lines(content, stated_unicode(content)):
            unpacking.check_size(size := size + len(line), LARGEST_CONTENT)
            yield line
