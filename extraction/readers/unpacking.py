"""Opens compressed files, and stops at a limit on what they hold."""

import gzip
import io
import lzma
import zlib
from typing import IO, Any

from extraction.errors import UserError

LARGEST_CONTENT = 2_000_000_000


class _Limited(io.RawIOBase):
    def __init__(self, file: Any) -> None:
        self._file = file
        self._left = LARGEST_CONTENT

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            size: int = self._file.readinto(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError) as error:
            raise UserError(f"The compressed file is damaged or cut off: {error}") from None
        self._left -= size
        if self._left < 0:
            raise UserError(f"The file holds more than {LARGEST_CONTENT // 10**9} GB. Split it.")
        return size


def unpacked(file: IO[bytes]) -> "io.BufferedReader[Any]":
    buffered = io.BufferedReader(_Limited(file))
    magic = buffered.peek(6)
    if magic.startswith(b"\x1f\x8b"):
        return io.BufferedReader(_Limited(gzip.GzipFile(fileobj=buffered)))
    if magic.startswith(b"\xfd7zXZ\0"):
        return io.BufferedReader(_Limited(lzma.LZMAFile(buffered)))
    return buffered
