"""Opens compressed files and archives, and refuses those that hold too much."""

import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, cast

from extraction.errors import UserError

LARGEST_XML, LARGEST_ARCHIVE, LARGEST_TEXT = 2_000_000_000, 1_000_000_000, 300_000_000
MOST_MEMBERS = 50_000
BLOCK_BYTES = 2**20
_START_BYTES = 2**16
_DAMAGE = (
    *(EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError),
    *(zipfile.BadZipFile, tarfile.TarError),
)
# Prose may start with markup too: "<i>TP53</i> is".
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0-\x20]*<(?!(i|b|p|em|su[bp])>)\0?[?!A-Za-z]")
# What systems add to a folder, as "__MACOSX/._a.ris" and ".DS_Store".
_HIDDEN = re.compile(r"(?i)(^|/)(\.[^./]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)")


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[tuple[bytes, IO[bytes]]]:
    """The first bytes of the content, and all of it. Its size is checked before any is used."""
    with ExitStack() as stack, explaining_damage():
        if not file.seekable():
            shutil.copyfileobj(file, copy := stack.enter_context(tempfile.TemporaryFile()))
            file = copy
        start = start_of(decompressed(file))
        limit = LARGEST_ARCHIVE if is_archive(start) else LARGEST_TEXT
        checked_size(file, LARGEST_XML if is_xml(start) else limit)
        yield start, decompressed(file)


@contextmanager
def explaining_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UserError(f"The compressed file is damaged or cut off: {error}") from None


def decompressed(file: IO[bytes]) -> IO[bytes]:
    magic = start_of(file)
    if magic.startswith(b"\x1f\x8b"):
        return cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    return lzma.LZMAFile(file) if magic.startswith(b"\xfd7zXZ\0") else file


def start_of(content: IO[bytes]) -> bytes:
    content.seek(0)
    start = content.read(_START_BYTES)
    content.seek(0)
    return start


def is_xml(start: bytes) -> bool:
    return _XML_START.match(start) is not None


def is_zip(start: bytes) -> bool:
    return start.startswith((b"PK\3\4", b"PK\5\6"))


def is_archive(start: bytes) -> bool:
    return is_zip(start) or start[257:263] in (b"ustar\0", b"ustar ")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"The file holds more than {limit // 10**6:,} MB. Split it.")


def checked_size(file: IO[bytes], limit: int, before: int = 0) -> int:
    """After decompression, and added to the bytes `before` it."""
    if (content := decompressed(file)) is file:
        check_size(size := before + file.seek(0, io.SEEK_END), limit)
        return size
    with suppress(*_DAMAGE):  # reported when it is reached, after the records before it
        while block := content.read(BLOCK_BYTES):
            check_size(before := before + len(block), limit)
    return before


def members(archive: IO[bytes], limit: int) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and content of each file in a ZIP or tar archive, but for hidden ones."""
    if is_zip(start_of(archive)):
        zipped = opened_zip(archive, limit)
        for info in zipped.infolist():
            if not (info.filename.endswith("/") or _HIDDEN.search(info.filename)):
                with _opening_zip():
                    content = zipped.open(info)
                yield info.filename, content
        return
    with tarfile.open(fileobj=archive, mode="r:", errors="replace") as tar:
        size = 0
        for count, one in enumerate(tar, 1):
            _check_count(count)
            check_size(size := size + one.size, limit)
            if one.isfile() and not _HIDDEN.search(one.name) and (file := tar.extractfile(one)):
                yield one.name, file


def opened_zip(archive: IO[bytes], limit: int) -> zipfile.ZipFile:
    archive.seek(0)  # the library holds the whole directory in memory, so its entries are counted
    _check_count(sum(one.count(b"PK\1\2") for one in iter(lambda: archive.read(BLOCK_BYTES), b"")))
    with _opening_zip():
        zipped = zipfile.ZipFile(archive)
    check_size(sum(info.file_size for info in zipped.infolist()), limit)
    # The library sets no bound to what one read unpacks with the other methods.
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(info.flag_bits & 1 or info.compress_type not in usual for info in zipped.infolist()):
        raise UserError("The archive is encrypted or compressed unusually. Unpack it.")
    return zipped


@contextmanager
def _opening_zip() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError, OverflowError, RuntimeError) as error:
        raise zipfile.BadZipFile(error) from None


def _check_count(count: int) -> None:
    if count > MOST_MEMBERS:
        raise UserError(f"An archive may have {MOST_MEMBERS:,} files. Split it.")
