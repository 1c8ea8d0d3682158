"""A file that is not Unicode does not say what it is, so its owner has to."""

import codecs
import io
import json
from contextlib import suppress
from typing import IO

from extraction.errors import UserError

WESTERN = "cp1252"
# What Windows and older Macs save text in. Python's other names work too.
ENCODINGS = {
    WESTERN: "Western (Windows-1252)",
    "gbk": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "mac-roman": "Western (Mac Roman)",
    "utf-8": "UTF-8 with some damaged characters",
}


def stated_unicode(file: IO[bytes]) -> str:
    """The form that a byte-order mark gives, and else UTF-8."""
    file.seek(0)
    return json.detect_encoding(file.read(4))


def encoding_of(file: IO[bytes], otherwise: str = WESTERN) -> tuple[str, bool]:
    """The encoding in which to read the file, and whether the file is Unicode."""
    decoder = codecs.getincrementaldecoder(encoding := stated_unicode(file))()
    file.seek(0)
    with suppress(UnicodeError):
        while block := file.read(2**20):
            decoder.decode(block)
        return encoding, True
    return otherwise, False


def decode(data: bytes) -> str:
    return data.decode(encoding_of(io.BytesIO(data))[0], "replace")


def readings_of(words: list[str], encoding: str) -> list[tuple[str, str, list[str]]]:
    """Each encoding with its label, and what it makes of words that were read in `encoding`."""
    labels = {encoding: encoding} | ENCODINGS
    data = [word.encode(encoding, "replace") for word in words]
    return [
        (name, label, words if name == encoding else [one.decode(name, "replace") for one in data])
        for name, label in labels.items()
    ]


def checked_encoding(name: str) -> str:
    """Python's own name for it."""
    with suppress(LookupError, ValueError):
        if b"A,1\n\xa6\xc2".decode(name, "replace").startswith("A,1\n"):
            return codecs.lookup(name).name
    raise UserError(f"{name[:40]!r} is not an encoding to choose. Try {', '.join(ENCODINGS)}.")
