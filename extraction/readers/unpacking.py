"""Opens compressed files, and refuses those that hold too much."""

import gzip
import io
import lzma
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from extraction.errors import UserError

LARGEST_XML, LARGEST_TEXT = 2_000_000_000, 300_000_000
_BLOCK_BYTES = 2**16
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError)
# Prose may start with markup too: "<i>TP53</i> is".
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*<(?!(i|b|p|em|su[bp])>)\0?[?!A-Za-z]")


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[tuple[bytes, IO[bytes]]]:
    """The first bytes of the content, and all of it. Its size is checked before any is used."""
    with ExitStack() as stack:
        if not file.seekable():
            shutil.copyfileobj(file, copy := stack.enter_context(tempfile.TemporaryFile()))
            file = copy
        try:
            start = _opened(file).read(_BLOCK_BYTES)
            _check_content(_opened(file), LARGEST_XML if is_xml(start) else LARGEST_TEXT)
            yield start, _opened(file)
        except _DAMAGE as error:
            raise UserError(f"The compressed file is damaged or cut off: {error}") from None


def is_xml(start: bytes) -> bool:
    return _XML_START.match(start) is not None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"The file holds more than {limit // 10**6:,} MB. Split it.")


def _opened(file: IO[bytes]) -> Any:
    file.seek(0)
    magic = file.read(6)
    file.seek(0)
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file, mode="rb")
    return lzma.LZMAFile(file) if magic == b"\xfd7zXZ\0" else file


def _check_content(content: IO[bytes], limit: int) -> None:
    if not isinstance(content, gzip.GzipFile | lzma.LZMAFile):
        return check_size(content.seek(0, io.SEEK_END), limit)
    with suppress(*_DAMAGE):  # reported when it is reached, after the records before it
        while content.read(16 * _BLOCK_BYTES):
            check_size(content.tell(), limit)
