"""What is left of a text without the ways in which copies of it differ."""

import re
import unicodedata

from extraction.text.spelling import GREEK_NAMES, plain_spelling

# A character in UTF-8 that was read as Windows-1252, or one that a program could not write.
_GARBLED = re.compile("[ÂÃÎÏâ][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]{1,2}|\ufffd")
_LOST = re.compile(r"\?[\w-]|[(-]\?|\d\? [a-z]")
_LABELS = re.compile(
    r"(?:background|introduction|context|objective|aim|purpose|rationale|design|material|method"
    r"|methodology|result|finding|principal finding|conclusion|interpretation|significance"
    r"|summary|abstract|unlabelled)s?(?::| and |/)"
)
_COPYRIGHT = re.compile(
    r"©|\(c\) ?(?:19|20)\d\d|(?:crown )?copyright\b|published by |all rights reserved"
    r"|this article is protected by|\(abstract truncated"
)
_LEADING_COPYRIGHT = re.compile(r"\s*(?:copyright )?©[^.]{0,120}\.")
_LONGEST_COPYRIGHT = 400
_GREEK = re.compile("|".join(sorted(GREEK_NAMES, key=len, reverse=True)))
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_PUNCTUATION = re.compile(r"[\W_]+")


def folded(text: str) -> str:
    """Letters and digits: "GSK-3β binds." and "gsk3beta binds" are the same."""
    if text.isascii():
        return text.lower().encode().translate(None, _NOT_ALPHANUMERIC).decode()
    decomposed = unicodedata.normalize("NFKD", plain_spelling(_GARBLED.sub("", text)))
    return _PUNCTUATION.sub("", decomposed.lower())


def folded_abstract(text: str) -> str:
    """Also without its section labels and its copyright line."""
    text = _GARBLED.sub("", text.replace("Â©", "©")).lower()
    if leading := _LEADING_COPYRIGHT.match(text):
        text = text[leading.end() :]
    if trailing := _COPYRIGHT.search(text, max(1, len(text) - _LONGEST_COPYRIGHT)):
        text = text[: trailing.start()]
    return folded(_LABELS.sub("", text))


def without_greek(folded_text: str) -> str:
    """Equal for a text and for a copy whose Greek letters were garbled."""
    return _GREEK.sub("", folded_text)


def is_garbled(text: str) -> bool:
    return bool(
        ("?" in text and _LOST.search(text)) or (not text.isascii() and _GARBLED.search(text))
    )
