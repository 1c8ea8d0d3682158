"""The files in a ZIP or tar archive, each read as if it had come alone."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from extraction.errors import UserError
from extraction.readers import unpacking
from extraction.readers.record import BadRecord, Entry, Remark, storable
from extraction.readers.xml_elements import LARGEST_ELEMENT

# As plain text, these would pass for abstracts.
_ABOUT_THE_ARCHIVE = re.compile(r"(?i)(^|/)(read_?me|licen[cs]e|copying)(\.\w+)?$|\.(md5|sha\d+)$")
# What bioRxiv and publishers pack with an article.
_PACKAGING = re.compile(r"(^|/)((manifest|transfer|directives)\.xml|mimetype)$")
_LINKED_FILE = re.compile(
    rb"<(?:inline-)?(?:graphic|media|supplementary-material|self-uri)\s[^<>]{0,600}?"
    rb'href="(?:[^"]{0,200}[/:])?([^"/:]{1,200})"'
)
_WITH_AN_ARTICLE = "Figures, supplements and other files of an article, left out"


def read_archive(
    archive: IO[bytes], read: Callable[[IO[bytes]], Iterator[Entry]]
) -> Iterator[Entry]:
    """In the order of their names. Of several files, one that cannot be read fails alone."""
    with tempfile.TemporaryDirectory() as folder:
        files, size = list[tuple[str, Path]](), 0
        for name, content in unpacking.members(archive, unpacking.LARGEST_ARCHIVE):
            if _ABOUT_THE_ARCHIVE.search(name):
                yield Remark("Read-me, licence and checksum files left out")
                continue
            with (path := Path(folder, str(len(files)))).open("w+b") as copy:
                shutil.copyfileobj(content, copy)
                size = unpacking.checked_size(copy, unpacking.LARGEST_ARCHIVE, size)
            files.append((storable(name[-200:]), path))
        if not files:
            raise UserError("The archive holds no file to read.")
        linked = {path: _linked_from(path) for name, path in files if name.endswith("xml")}
        parts = {one for names in linked.values() for one in names}
        for name, path in sorted(files):
            is_part = {Path(name).name, Path(name).stem} & parts or (
                parts and _PACKAGING.search(name)
            )
            if is_part and not linked.get(path):
                yield Remark(_WITH_AN_ARTICLE)
                continue
            try:
                with path.open("rb") as file:
                    yield from (_named(entry, name) for entry in read(file))
            except UserError as error:
                if len(files) == 1:
                    raise UserError(f"{name}: {error}") from None
                yield BadRecord(storable(f"{name}: {error}"))


def _linked_from(path: Path) -> set[str]:
    """The names of the files that an article in JATS points to. Each would pass for a paper."""
    with path.open("rb") as file:
        content = file.read(LARGEST_ELEMENT) if b"<article" in unpacking.start_of(file) else b""
    names = _LINKED_FILE.findall(content) if b"<body" in content else []
    return {name.decode(errors="replace") for name in names}


def _named(entry: Entry, name: str) -> Entry:
    return (
        replace(entry, reason=f"{name}: {entry.reason}") if isinstance(entry, BadRecord) else entry
    )
