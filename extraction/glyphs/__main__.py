"""Reads a PDF from standard input, and prints its lines of text as JSON."""

import json
import resource
import sys
from contextlib import suppress
from typing import Any

import pypdfium2
from pypdfium2 import raw

from extraction.glyphs.letters import glyphs_of
from extraction.glyphs.lines import described, lines_of


def main(most_pages: int, most_letters: int, seconds: int, memory: int) -> dict[str, Any]:
    for limit, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_AS, memory)):
        with suppress(ValueError):  # macOS sets no limit on memory
            resource.setrlimit(limit, (most, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return {"fault": "encrypted" if is_locked else "damaged"}
    if len(document) > most_pages:
        return {"fault": "pages"}
    pages = []
    for page in document:
        text = page.get_textpage()
        if (most_letters := most_letters - text.count_chars()) < 0:
            return {"fault": "letters"}
        has_image = any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        lines = list(map(described, lines_of(glyphs_of(page, text))))
        pages.append({"height": page.get_height(), "has_image": has_image, "lines": lines})
        page.close()
    return {"pages": pages, "subject": document.get_metadata_value("Subject")}


if __name__ == "__main__":
    json.dump(main(*map(int, sys.argv[1:])), sys.stdout)
