"""Fetches records by PMID."""

import io
from collections.abc import Iterable

from curation.pubmed.faults import Fault
from curation.pubmed.transport import UNREADABLE, post
from extraction.errors import UserError
from extraction.readers.pubmed_xml import read_pubmed_xml
from extraction.readers.record import BadRecord, Record
from extraction.readers.xml_elements import root_of


def fetch_records(pmids: Iterable[int]) -> dict[int, Record | BadRecord]:
    """PubMed leaves out the IDs that it does not know, so only a whole reply is believed."""
    body = post("efetch", id=",".join(map(str, pmids)))
    root = root_of(body[:20_000])
    if root is None or root.tag != "PubmedArticleSet":
        raise Fault(UNREADABLE)
    try:
        entries = list(read_pubmed_xml(io.BytesIO(body)))
    except UserError:
        raise Fault(UNREADABLE) from None
    records = (entry for entry in entries if isinstance(entry, Record | BadRecord))
    return {int(record.pmid): record for record in records if record.pmid}
