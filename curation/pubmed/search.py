"""Counts and lists the hits of a query."""

import io
from dataclasses import dataclass
from statistics import median_low

from curation.pubmed.faults import Fault, Misconfigured, Unreachable
from curation.pubmed.transport import UNREADABLE, post, quoted
from extraction.errors import UserError
from extraction.readers.pmid_lists import MOST_PMIDS
from extraction.readers.pmids import parse_pmid
from extraction.readers.xml_elements import elements

MOST_LISTED = 9_999  # by one query, however it is paged
ALL_PMIDS = [1, 99_999_999]  # never sent as a range
_NEWEST_PAPERS = "all[sb] NOT pubmed books[sb]"
LONGEST_QUERY = 20_000
_TRIES_WHILE_USER_WAITS = 3


@dataclass(frozen=True)
class Hits:
    count: int
    pmids: list[int]
    translation: str  # the query as PubMed understood it
    ignored: list[str]  # terms that it does not know

    @property
    def are_too_many(self) -> bool:
        return self.count > MOST_PMIDS


def checked_query(query: str) -> str:
    query = " ".join(query.replace("\0", " ").split())
    if not query:
        raise UserError("Type a PubMed search first.")
    if len(query) > LONGEST_QUERY:
        raise UserError(f"A search may have {LONGEST_QUERY:,} characters.")
    return query


def count_hits(query: str) -> Hits:
    """Asks PubMed now. Raises UserError if it does not answer."""
    query = checked_query(query)
    for _ in range(_TRIES_WHILE_USER_WAITS - 1):
        try:
            return _search(query, 0)
        except (Unreachable, Misconfigured):
            raise
        except Fault:
            continue
    return _search(query, 0)


def list_hits(query: str, within: list[int]) -> tuple[Hits, list[list[int]]]:
    """The hits in a range of PMIDs and, if not all could be listed, two ranges to ask instead."""
    first, last = within
    term = query if within == ALL_PMIDS else f"({query}) AND {first}:{last}[UID]"
    hits = _search(term, MOST_LISTED)
    if not all(first <= pmid <= last for pmid in hits.pmids):
        raise Fault("PubMed did not keep to a part of the search. Check its brackets and quotes.")
    if len(hits.pmids) >= hits.count:
        return hits, []
    if len(hits.pmids) < 2:
        raise Fault(UNREADABLE)
    middle = median_low(hits.pmids)
    if within == ALL_PMIDS:
        last = _just_above_highest(hits.pmids)
    return hits, [[first, middle], [middle + 1, last]]


def _just_above_highest(known: list[int]) -> int:
    """As NCBI's EDirect finds it. The list is by date, so it may lack a few higher PMIDs."""
    return max(*known, *_search(_NEWEST_PAPERS, 1000).pmids) + 1000


def _search(term: str, most: int) -> Hits:
    body = post("esearch", term=term, retmax=most)
    try:
        (result,) = elements(io.BytesIO(body), ("eSearchResult",))
        count = int(result.findtext("Count") or "")
        pmids = [int(parse_pmid(one.text or "") or "") for one in result.iterfind("IdList/Id")]
    except (UserError, ValueError):
        raise Fault(UNREADABLE) from None
    if error := result.findtext("ERROR"):
        raise Fault(f"NCBI answered with an error: {quoted(error)}.")
    unknown = result.iter("PhraseNotFound", "FieldNotFound", "QuotedPhraseNotFound")
    return Hits(
        count=count,
        pmids=list(dict.fromkeys(pmids)),
        translation=result.findtext("QueryTranslation") or "",
        ignored=[term.text or "" for term in unknown],
    )
