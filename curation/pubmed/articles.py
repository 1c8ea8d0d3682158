"""Fetches whole articles from PMC."""

from collections.abc import Iterable

from curation.pubmed.records import records_in
from curation.pubmed.transport import post
from extraction.readers.full_text.jats import read_jats
from extraction.readers.record import BadRecord, Record


def fetch_articles(pmcids: Iterable[str]) -> dict[str, Record | BadRecord]:
    """PMC leaves out those that it does not have. One that is withheld comes without its body."""
    reply = post("efetch", db="pmc", id=",".join(one.removeprefix("PMC") for one in pmcids))
    return {one.pmcid: one for one in records_in(reply, "pmc-articleset", read_jats) if one.pmcid}
