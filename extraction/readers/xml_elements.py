"""Streams XML. No entity, DTD or anything else is ever loaded."""

import io
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any

from lxml import etree

from extraction.errors import UserError

_SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "load_dtd": False}
_BLOCK_BYTES = 2**16
# XML forbids these, but reference managers write them.
_CONTROLS = bytes([*range(1, 9), 11, 12, *range(14, 32)])
_TO_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
LARGEST_ELEMENT, MOST_TAGS = 20_000_000, 1_000_000


def root_of(start: bytes) -> etree._Element | None:
    """As much of a document as its first bytes hold."""
    parser = etree.XMLPullParser(["start"], **_SAFE)
    with suppress(etree.XMLSyntaxError):
        parser.feed(next(_blocks(io.BytesIO(start))))
    return next(_parsed(parser), None)


def elements(file: IO[bytes], tags: tuple[str, ...]) -> Iterator[etree._Element]:
    """The outermost with these tags. Each is dropped once the next is asked for."""
    parser = etree.XMLPullParser(tag=tags, **_SAFE)
    count = unused = tag_count = 0
    for block in _blocks(file):
        fault = _feed(parser, block)
        unused, tag_count = unused + len(block), tag_count + block.count(b"<")
        # At a premature end, the parser closes the open elements as if they were whole.
        for element in _parsed(parser) if block or not fault else ():
            if next(element.iterancestors(*tags), None) is not None:
                continue
            yield element
            _forget_earlier(element)
            count, unused, tag_count = count + 1, 0, 0
        if fault:
            raise UserError(f"The XML is damaged or cut off after {count:,} records: {fault}")
        if unused > LARGEST_ELEMENT or tag_count > MOST_TAGS:
            limits = f"{LARGEST_ELEMENT // 10**6} MB of XML or {MOST_TAGS:,} tags"
            raise UserError(f"Record {count + 1:,} is over {limits}.")


def runs_of(
    element: etree._Element, is_raised: Callable[[etree._Element], bool], *, raised: bool = False
) -> Iterator[tuple[str, bool]]:
    """All the text, whatever inline markup it is in, and whether each part is a superscript."""
    yield element.text or "", raised
    for child in element:
        if isinstance(child.tag, str):  # not a comment or an entity
            yield from runs_of(child, is_raised, raised=raised or is_raised(child))
        yield child.tail or "", raised


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    """The last is empty."""
    block = file.read(_BLOCK_BYTES)
    table = None if b"\0" in block[:8] else _TO_SPACES  # in UTF-16 they are halves of letters
    # The parser allows nothing before the declaration, but editors leave empty lines there.
    yield block.removeprefix(BOM_UTF8).translate(table).lstrip() or b" "
    while block := file.read(_BLOCK_BYTES):
        yield block.translate(table)
    yield b""


def _feed(parser: Any, block: bytes) -> str:
    """Returns what is wrong, if anything. An empty block ends the document."""
    try:
        parser.feed(block) if block else parser.close()
    except etree.XMLSyntaxError as error:
        return str(error.msg)
    # An unknown entity stops the parser too, but is only logged.
    faults = parser.feed_error_log.filter_from_fatals()
    return next((f"{fault.message}, line {fault.line}" for fault in faults), "")


def _parsed(parser: Any) -> Iterator[etree._Element]:
    return (element for _, element in parser.read_events())


def _forget_earlier(last: etree._Element) -> None:
    for element in (last, *last.iterancestors()):
        while (parent := element.getparent()) is not None and element.getprevious() is not None:
            del parent[0]
