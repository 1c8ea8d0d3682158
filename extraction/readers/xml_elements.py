"""Streams XML. No entity, DTD or anything else is ever loaded."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from lxml import etree

from extraction.errors import UserError

_SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "load_dtd": False}
_BLOCK_BYTES = 2**16
LARGEST_ELEMENT = 20_000_000


def root_of(start: bytes) -> etree._Element | None:
    """As much of a document as its first bytes hold."""
    parser = etree.XMLPullParser(["start"], **_SAFE)
    with suppress(etree.XMLSyntaxError):
        parser.feed(_from_first_tag(start))
    return next(_parsed(parser), None)


def elements(file: IO[bytes], tags: tuple[str, ...]) -> Iterator[etree._Element]:
    """The outermost with these tags. Each is dropped once the next is asked for."""
    parser = etree.XMLPullParser(tag=tags, **_SAFE)
    block, count, unused = _from_first_tag(file.read(_BLOCK_BYTES)), 0, 0
    while True:
        fault = _feed(parser, block)
        unused += len(block)
        # At a premature end, the parser closes the open elements as if they were whole.
        for element in _parsed(parser) if block or not fault else ():
            if next(element.iterancestors(*tags), None) is not None:
                continue
            yield element
            _forget_earlier(element)
            count, unused = count + 1, 0
        if fault:
            raise UserError(f"The XML is damaged or cut off after {count:,} records: {fault}")
        if unused > LARGEST_ELEMENT:
            raise UserError(f"Record {count + 1:,} is over {LARGEST_ELEMENT // 10**6} MB of XML.")
        if not block:
            return
        block = file.read(_BLOCK_BYTES)


def _from_first_tag(start: bytes) -> bytes:
    """The parser allows nothing before the declaration, but editors leave empty lines there."""
    return start.removeprefix(BOM_UTF8).lstrip()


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
