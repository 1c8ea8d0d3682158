"""The lines of a download as it comes: plain, gzipped or a ZIP archive of several files."""

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

from extraction.errors import UserError
from extraction.readers.unpacking import check_size

LARGEST_CONTENT = 6_000_000_000
_LONGEST_LINE = 5_000_000
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, zipfile.BadZipFile)


def lines_by_file(file: IO[bytes]) -> Iterator[Iterator[str]]:
    magic = file.read(4)
    file.seek(0)
    if magic != b"PK\3\4":
        yield _lines(gzip.GzipFile(fileobj=file, mode="rb") if magic[:2] == b"\x1f\x8b" else file)
        return
    try:
        archive = zipfile.ZipFile(file)
        if "[Content_Types].xml" in archive.namelist():
            raise UserError("This is a workbook. Save it as tab-separated text or CSV.")
        check_size(sum(member.file_size for member in archive.infolist()), LARGEST_CONTENT)
        for member in archive.infolist():
            if not (member.is_dir() or member.filename.startswith("__MACOSX/")):
                yield _lines(archive.open(member))
    except _DAMAGE as error:
        raise _damaged(error) from None
    except RuntimeError:
        raise UserError("The archive is encrypted or compressed unusually. Unpack it.") from None


def _lines(content: Any) -> Iterator[str]:
    """Only identifiers are used, so a letter that cannot be decoded does no harm."""
    try:
        encoding = json.detect_encoding(content.read(4))
        content.seek(0)
        text, size = io.TextIOWrapper(content, encoding, errors="replace"), 0
        while line := text.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise UserError(f"A line has more than {_LONGEST_LINE:,} characters.")
            check_size(size := size + len(line), LARGEST_CONTENT)
            yield line
    except _DAMAGE as error:
        raise _damaged(error) from None


def _damaged(error: Exception) -> UserError:
    return UserError(f"The compressed file is damaged or cut off: {error}")
