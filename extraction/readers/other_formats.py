"""Recognises files that no reader takes. As prose, each would become one false abstract."""

import re

_COLUMN = r'"?(pmid|title|abstract)"?'
_SIGNATURES = (
    ("a PDF", r"\A%PDF-"),
    ("a ZIP archive or an Office file", r"\APK\x03\x04"),
    ("an RTF document", r"\A\{\\rtf"),
    ("a binary file", r"[\x00-\x08]"),
    ("a MEDLINE file", r"^PMID- \d"),
    ("an RIS file", r"^TY  - "),
    ("a BibTeX file", r"^@\w+\{"),
    ("a PubTator file", r"^\d+\|t\|"),
    ("PubMed's “Abstract (text)” download", r"\A1[.:] .*\b(19|20)\d\d\b.*[;:]"),
    ("a table", rf"(?i)\S\t.*\t.*\t|^{_COLUMN}[,;\t]|\S[,;\t]{_COLUMN}([,;\t]|\r?$)"),
    ("a list of PubMed IDs", r"(?i)\A(pmids?:?\s*)?\d{1,9}([\s,;]+(pmid:?\s*)?\d{5,9}|\s*\Z)"),
)


def other_format(start: str) -> str | None:
    """What a file that starts so looks like, if it is not prose."""
    return next((name for name, sign in _SIGNATURES if re.search(sign, start, re.MULTILINE)), None)
