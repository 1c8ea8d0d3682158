"""A PDF's lines of text, got from a process that may crash, stall or run out of memory."""

import json
import signal
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple

from extraction.errors import UserError

LARGEST_PDF, MOST_PAGES, MOST_LETTERS = 100_000_000, 300, 1_500_000
SECONDS, MEMORY = 60, 2_000_000_000
UNKNOWN_LETTER = "\ufffd"
_ROOT = Path(__file__).parents[3]  # where `extraction` is, whether or not it is installed
_FEWEST_LETTERS_ON_A_PAGE = 200
_FAULTS = {
    "encrypted": "The PDF is encrypted. Save a copy without its password.",
    "damaged": "The PDF is damaged or cut off. Download it again.",
    "pages": f"A PDF may have {MOST_PAGES} pages.",
    "letters": f"A PDF may have {MOST_LETTERS:,} characters.",
    "slow": f"The PDF took more than {SECONDS} seconds to read, and was given up.",
    "crashed": f"The PDF is damaged, or needs more than {MEMORY // 10**9} GB of memory.",
}


@dataclass(frozen=True)
class Line:
    page: int
    runs: list[tuple[str, bool]]  # text, and whether it is raised
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float
    font: str
    is_bold: bool

    @cached_property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs).strip()


class Page(NamedTuple):
    height: float
    lines: list[Line]


def pages_of(file: IO[bytes]) -> tuple[list[Page], str]:
    """Also the subject in the file's properties, where publishers put the DOI."""
    if len(content := file.read(LARGEST_PDF + 1)) > LARGEST_PDF:
        raise UserError(f"A PDF may have {LARGEST_PDF // 10**6} MB.")
    found = _found_in(content)
    if "fault" in found:
        raise UserError(_FAULTS[found["fault"]])
    pages = [
        Page(page["height"], [Line(number, *line) for line in page["lines"]])
        for number, page in enumerate(found["pages"])
    ]
    text = "".join(line.text for page in pages for line in page.lines)
    are_images = all(page["has_image"] for page in found["pages"][1:] or found["pages"])
    if not text or (are_images and len(text) < _FEWEST_LETTERS_ON_A_PAGE * len(pages)):
        raise UserError("The PDF has no text: it looks scanned. Run text recognition (OCR) on it.")
    if text.count(UNKNOWN_LETTER) > len(text) / 5:
        raise UserError(
            "The PDF's fonts do not say which letters they show. Run text recognition (OCR) on it."
        )
    return pages, found["subject"]


def _found_in(content: bytes) -> Any:
    limits = map(str, (MOST_PAGES, MOST_LETTERS, SECONDS, MEMORY))
    command = [sys.executable, "-m", "extraction.glyphs", *limits]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=SECONDS, cwd=_ROOT
        )
    except subprocess.TimeoutExpired:
        return {"fault": "slow"}
    if -done.returncode in (signal.SIGINT, signal.SIGTERM):  # the whole server is being stopped
        raise InterruptedError
    return {"fault": "crashed"} if done.returncode else json.loads(done.stdout)
