"""Fetches records by PMID."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from curation.pubmed.faults import Fault
from curation.pubmed.transport import UNREADABLE, post
from extraction.errors import UserError
from extraction.readers.pubmed_xml import read_pubmed_xml
from extraction.readers.record import BadRecord, Entry, Record
from extraction.readers.xml_elements import root_of


def fetch_records(pmids: Iterable[int]) -> dict[int, Record | BadRecord]:
    reply = post("efetch", id=",".join(map(str, pmids)))
    records = records_in(reply, "PubmedArticleSet", read_pubmed_xml)
    return {int(record.pmid): record for record in records if record.pmid}


def records_in(
    reply: bytes, root_tag: str, read: Callable[[IO[bytes]], Iterator[Entry]]
) -> list[Record | BadRecord]:
    """NCBI leaves out the IDs that it does not know, so only a whole reply is believed."""
    root = root_of(reply[:20_000])
    if root is None or root.tag != root_tag:
        raise Fault(UNREADABLE)
    try:
        return [one for one in read(io.BytesIO(reply)) if isinstance(one, Record | BadRecord)]
    except UserError:
        raise Fault(UNREADABLE) from None
