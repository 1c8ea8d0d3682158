"""How soon small files that unpack into something endless are refused, and with how much memory."""

import gzip
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from docx import Document

from benchmarks.installation import MANAGE

_MEGABYTES = 290
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_WORD_START = (
    b'<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><body>'
)
# What a file starts with, and what it then repeats.
_TEXTS = {
    "one line": (b"", b"GRB2 binds SOS1. "),
    "empty lines": (b"", b"\n"),
    "one paragraph": (b"", b"a\n"),
    "one row": (b"pmid,abstract\n1,", b"a,"),
    "one row over many lines": (b"pmid,abstract\n1,", b'"a\n",'),
    "one quoted cell": (b'pmid,abstract\n1,"', b"GRB2 binds SOS1.\n"),
    "empty rows": (b"pmid,abstract\n", b",\n"),
    "one RIS record": (b"TY  - JOUR\n", b"KW  - a\n"),
    "one MEDLINE field": (b"PMID- 1\nAB  - ", b"a\n"),
    "one BibTeX entry": (b"@article{a,\nabstract={", b"{\n"),
    "one PMID, repeated": (b"", b"12345678\n"),
    "one JSON line": (b'{"abstract": "', b"a"),
    "one JSON string": (b'[{"abstract": "', b"a"),
    "one JSON value": (b'[{"abstract": [', b"[],"),
    "empty JSON objects": (b"[", b"{},"),
    "one XML record": (b"<PubmedArticleSet><PubmedArticle>", b"<a/>"),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for name, write in _files():
            write(path)
            print(f"{name:32} {path.stat().st_size / 1e6:4.1f} MB: {_extract(path)}", flush=True)


def _files() -> Iterator[tuple[str, Callable[[Path], None]]]:
    for name, parts in _TEXTS.items():
        yield f"gzip, {name}", partial(_gzip, parts)
    yield "ZIP, one line", partial(_zip, "a.txt", _TEXTS["one line"], _MEGABYTES)
    yield "tar.gz, one line", partial(_tar, _TEXTS["one line"], _MEGABYTES)
    yield "tar.gz, 3 GB", partial(_tar, _TEXTS["one line"], 3000)
    for name, parts, megabytes in (
        ("one text", (_WORD_START + b"<p><r><t>", b"a"), _MEGABYTES),
        ("one text of 40 MB", (_WORD_START + b"<p><r><t>", b"a"), 40),
        ("empty paragraphs", (_WORD_START, b"<p/>"), 40),
    ):
        yield f".docx, {name}", partial(_zip, "word/document.xml", parts, megabytes)


def _blocks(parts: tuple[bytes, bytes], megabytes: int) -> Iterator[bytes]:
    start, repeated = parts
    return chain([start], repeat(repeated * (10**6 // len(repeated)), megabytes))


def _gzip(parts: tuple[bytes, bytes], path: Path) -> None:
    with gzip.open(path, "wb", 1) as file:
        file.writelines(_blocks(parts, _MEGABYTES))


def _tar(parts: tuple[bytes, bytes], megabytes: int, path: Path) -> None:
    (info := tarfile.TarInfo("a.txt")).size = sum(map(len, _blocks(parts, megabytes)))
    with gzip.open(path, "wb", 1) as file:
        file.writelines([info.tobuf(), *_blocks(parts, megabytes), bytes(2000)])


def _zip(name: str, parts: tuple[bytes, bytes], megabytes: int, path: Path) -> None:
    Document().save(empty := io.BytesIO())
    with (
        zipfile.ZipFile(empty) as word,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for other in set(word.namelist()) - {name} if name in word.namelist() else ():
            archive.writestr(other, word.read(other))
        with archive.open(name, "w") as file:
            file.writelines(_blocks(parts, megabytes))


def _extract(path: Path) -> str:
    with tempfile.TemporaryFile("w+") as told:
        child = subprocess.Popen([*MANAGE, "extract", path], stdout=subprocess.DEVNULL, stderr=told)
        _, status, used = os.wait4(child.pid, 0)
        told.seek(0)
        message = told.read().replace(f"{path}: ", "").strip()[:90] if status else "NOT REFUSED"
    peak = used.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6
    return f"{used.ru_utime + used.ru_stime:4.1f} s of CPU, {peak:4.0f} MB. {message}"


if __name__ == "__main__":
    main()
