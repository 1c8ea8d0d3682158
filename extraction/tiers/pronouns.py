"""Finds the "It" or "This protein" that opens a sentence after one about a single protein."""

import re

from extraction.text.spans import Span

_NOUNS = (
    "protein|kinase|phosphatase|enzyme|ligase|receptor|adapt[eo]r|factor|molecule|polypeptide"
    "|GTPase|protease|chaperone|gene product"
)
_OPENING = re.compile(
    rf"""(?:[A-Z][a-z]+(?:\ [a-z]+)?,\x20
      |(?:Here,?\ )?[Ww]e\ (?:\w+\ )?(?:show|found|find|report)\ that\ )?
    (?P<pronoun>[Ii]t|[Tt]his\ (?:(?:novel|new)\ )?(?:{_NOUNS})|[Tt]he\ (?:encoded\ )?protein)
    (?=\ (?:[a-z]+(?:s|ed|ly)|also|can|bound|does|did)\b)""",
    re.VERBOSE,
)
# "It is known that", "It remains unclear how", "It will be useful to": this "it" names nothing.
_EMPTY_IT = re.compile(
    r"""[Ii]t\ (?:[a-z]+,?\ ){1,6}?(?:that|whether|how|if|why|what|which)\b
    | [Ii]t\ (?:[a-z]+\ ){1,3}?(?:possible|important|necessary|difficult|interesting|useful)\b""",
    re.VERBOSE,
)


def opening_pronoun(text: str, sentence: Span) -> Span | None:
    found = _OPENING.match(text, *sentence)
    if not found or _EMPTY_IT.match(text, found.start("pronoun"), sentence.end):
        return None
    return Span(*found.span("pronoun"))
