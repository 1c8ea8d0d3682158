"""Takes apart what is written as one name: "Smad2/3", "ERK1 and -2", "p53/MDM2", "GST-p85"."""

import re
from collections.abc import Iterator

from extraction.proteins.constructs import Tags
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.matches import all_matches, matches
from extraction.proteins.organisms import HUMAN
from extraction.proteins.variants import Variant
from extraction.text.spans import Span
from extraction.text.spelling import LIST_JOINT, NAME_ENDINGS

_FIRST_OF_LIST = [
    (
        re.compile(rf"(?P<stem>.*?[^\W\d](?:.*?\d)??[- ]?)(?:{ending})(?=/|,| and | or )"),
        re.compile(rf"(?P<joint>{LIST_JOINT})(?P<item>-?(?P<ending>{ending}))(?!\w)"),
    )
    for ending in NAME_ENDINGS
]
_COULD_BE_LIST = re.compile(rf"({LIST_JOINT})-?({'|'.join(NAME_ENDINGS)})\b")
_QUANTITY = re.compile(
    r"[.,/-]\w| ?%| ([mnµμ]?[MgLl]|h|min|d|kDa|fold|times|of|other"
    r"|days|weeks|hours|months|years|patients)\b"
)
_LOOKS_LIKE_NAME = re.compile(r"[A-Za-z].+[A-Z0-9][a-z]{0,5}|[A-Z][a-z]{2,}|[\w-]{4,}in")
_JOINT = re.compile("[/:-]")


def take_apart(text: str, span: Span, tags: Tags, lexicon: Lexicon) -> list[tuple[Span, str]]:
    """The names in a tagged span, each with its whole spelling. A list may run on beyond it."""
    if not _is_known(span.of(text), lexicon):
        span = tags.stripped(span)
    if _COULD_BE_LIST.search(text, span.start, span.end + 16):
        for first, following in _FIRST_OF_LIST:
            if len(items := list(_listed(text, span, first, following, lexicon))) > 1:
                return items
    return [(part, part.of(text)) for part in _at_joints(text, span, lexicon)]


def _listed(
    text: str,
    span: Span,
    first: re.Pattern[str],
    following: re.Pattern[str],
    lexicon: Lexicon,
) -> Iterator[tuple[Span, str]]:
    match = first.match(text, span.start, span.end + len(" and "))
    if not match or match.end() > span.end or f"{span.of(text)} complex" in text:  # "Arp2/3"
        return
    stem = re.sub(r"(?<=[a-z]{4})s(?=[- ]$)", "", match["stem"])  # "caspases 3 and 7"
    items = [(Span(*match.span()), stem + text[match.end("stem") : match.end()])]
    while match := following.match(text, match.end()):
        name = stem + match["ending"]
        is_marked = match["joint"] == "/" or match["item"].startswith("-")
        if name == items[0][1]:  # "APC/C"
            break
        if not is_marked and _QUANTITY.match(text, match.end()):
            break
        if not is_marked and not all_matches(name, lexicon):
            break
        if match.end() > span.end and not is_marked and not match["ending"].isdigit():
            break
        items.append((Span(*match.span("item")), name))
    # Otherwise the name goes on, as in "IL-2/15 receptor".
    if items[-1][0].end >= span.end:
        yield from items


def _at_joints(text: str, span: Span, lexicon: Lexicon) -> list[Span]:
    """Two or more known names, which the tagger has run together."""
    name = span.of(text)
    if "(" in name or not _JOINT.search(name) or _is_known(name, lexicon):
        return [span]
    parts = [Span(*match.span()) for match in re.compile("[^/]+").finditer(text, *span)]
    ways = [parts] * (len(parts) > 1 and " " not in name)
    if not all_matches(name, lexicon):
        joints = _JOINT.finditer(text, *span)
        ways += ([Span(span.start, at.start()), Span(at.end(), span.end)] for at in joints)
    return next(
        (way for way in ways if all(_is_name(one.of(text), lexicon) for one in way)), [span]
    )


def _is_name(part: str, lexicon: Lexicon) -> bool:
    return bool(_LOOKS_LIKE_NAME.fullmatch(part)) and _is_known(part, lexicon)


def _is_known(name: str, lexicon: Lexicon) -> bool:
    return bool(lexicon.senses(name_key(name))) or any(
        match.variant is Variant.BARE and name[0] in "hm" for match in matches(name, HUMAN, lexicon)
    )
