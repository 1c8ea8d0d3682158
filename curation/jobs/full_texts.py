"""The requests that bring an import's full texts from PMC, and what is stored of their replies."""

from dataclasses import replace

from curation.models.imports import FullText, Import, ImportedRecord, Outcome
from curation.papers.arrivals import pmcids_in_hand, store_records
from curation.papers.outcomes import save_fetched_rows
from curation.pubmed.articles import fetch_articles
from curation.pubmed.records import fetch_records
from extraction.readers.record import BadRecord, Record

Found = dict[int, list[Record | BadRecord]]  # by row: PubMed's record first, and then PMC's


def ask_for_pmcids(rows: list[ImportedRecord]) -> None:
    """A file seldom gives them, and a paper may have reached PMC since it was stored."""
    records = fetch_records({row.pmid for row in rows if row.pmid})
    for row in rows:
        record = records.get(row.pmid or 0)
        row.pmcid = record.pmcid if record else ""
        row.full_text = FullText.WAITING if row.pmcid else FullText.NOT_IN_PMC


def ask_for_articles(job: Import, rows: list[ImportedRecord]) -> Found:
    """A paper that was listed by its PMC ID gets PubMed's record too, for its abstract and MeSH."""
    in_hand = {} if job.refreshes else pmcids_in_hand([row.pmcid for row in rows])
    wanted = {row.pmcid for row in rows} - in_hand.keys()
    articles = fetch_articles(sorted(wanted)) if wanted else {}
    unknown = (articles.get(row.pmcid) for row in rows if not row.abstract_id)
    pmids = {int(article.pmid) for article in unknown if article and article.pmid}
    records = fetch_records(pmids) if pmids else {}
    found: Found = {}
    for row in rows:
        if stored := in_hand.get(row.pmcid):
            row.full_text, row.abstract, row.pmid = (
                FullText.PRESENT,
                stored,
                row.pmid or stored.pmid,
            )
        elif not (article := articles.get(row.pmcid)):
            row.full_text = FullText.NOT_IN_PMC
        elif row.abstract_id and isinstance(article, Record) and not article.body:
            row.full_text = FullText.WITHHELD
        else:
            article = replace(article, pmid=str(row.pmid)) if row.pmid else article
            record = None if row.abstract_id else records.get(int(article.pmid or 0))
            found[row.id] = [record, article] if isinstance(record, Record) else [article]
    return found


def store_articles(job: Import, rows: list[ImportedRecord], found: Found) -> None:
    """Call inside `outcomes.recording`. A row keeps the outcome that its abstract had."""
    stored = {key: [(ImportedRecord(), one) for one in records] for key, records in found.items()}
    store_records(job, [pair for pairs in stored.values() for pair in pairs])
    listed = [row for row in rows if row.outcome == Outcome.WAITING]
    for row in listed:
        row.outcome = Outcome.PRESENT if row.abstract_id else Outcome.NOT_FOUND
        if row.id in stored:
            first, _ = stored[row.id][0]
            row.outcome, row.pmid, row.given = first.outcome, first.pmid, first.given
    for row in rows:
        if row.id in stored:
            last, article = stored[row.id][-1]
            row.abstract = last.abstract or row.abstract
            row.full_text = _outcome(last, article)
            row.reason = last.reason if isinstance(article, BadRecord) else row.reason
    save_fetched_rows(job, rows, settled=listed)


def _outcome(row: ImportedRecord, article: Record | BadRecord) -> str:
    if isinstance(article, BadRecord):
        return FullText.FAILED
    if not article.body:
        return FullText.WITHHELD
    return FullText.FETCHED if row.full_text == FullText.ADDED else row.full_text
