"""Starting, cancelling and retrying imports. Workers do the rest."""

import io
from typing import IO, Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from curation.broker import wake_worker
from curation.locks import Lock, hold_until_commit
from curation.models.imports import FullText, Import, ImportedRecord, Outcome
from curation.models.papers import Abstract
from curation.papers.outcomes import changing, move_rows
from curation.pubmed.search import ALL_PMIDS, checked_query
from curation.uploads import store_upload
from extraction.errors import UserError
from extraction.readers import read_entries
from extraction.readers.pdf import is_pdf
from extraction.readers.record import Record
from extraction.readers.text_formats import read_pmid_list
from extraction.text.decoding import WESTERN, checked_encoding


@transaction.atomic
def start_import(
    name: str,
    file: IO[bytes],
    user: User | None,
    *,
    is_sample: bool = False,
    refresh: bool = False,
    annotations: bool = False,
    full_text: bool = False,
    encoding: str = "",
) -> Import:
    """With `refresh`, stored PMIDs are fetched again; with `annotations`, the file's are used.

    With `full_text`, the papers' bodies are fetched from PMC.
    `encoding` is for text that is not Unicode. It corrects an earlier reading of the same file.
    """
    encoding = encoding and checked_encoding(encoding)
    options = {"refreshes": refresh, "uses_annotations": annotations, "wants_full_text": full_text}
    job = start_import_of(name, file, user=user, is_sample=is_sample, encoding=encoding, **options)
    _let_pdf_go_first(job)
    same = Import.objects.filter(digest=job.digest, id__lt=job.id).order_by("-id")
    if not encoding:
        job.encoding = same.exclude(encoding="").values_list("encoding", flat=True).first() or ""
        job.save(update_fields=["encoding"])
    elif earlier := same.exclude(is_read=True, doubtful_words=[]).first():
        if encoding != (earlier.encoding or WESTERN):
            job.delete()
            Import.objects.filter(id=earlier.id).update(**options)
            _read_again(earlier, encoding)
            return earlier
    return job


def start_pasted_import(
    text: str,
    user: User | None,
    *,
    refresh: bool = False,
    annotations: bool = False,
    full_text: bool = False,
) -> Import:
    """Text in any format. It is checked now, while it can still be handed back."""
    content = text.encode(errors="replace")
    next(read_entries(io.BytesIO(content), annotations=False), None)
    options = {"refreshes": refresh, "uses_annotations": annotations, "wants_full_text": full_text}
    return start_import_of(
        _name("Pasted", text), io.BytesIO(content), user=user, is_pasted=True, **options
    )


def start_pmid_import(
    text: str, user: User | None, *, refresh: bool = False, full_text: bool = False
) -> Import:
    """A list of PubMed and PMC IDs, however it is written."""
    entries = read_pmid_list(io.StringIO(text, newline=None))
    if not any(isinstance(entry, Record) for entry in entries):
        raise UserError("There is no PubMed ID or PMC ID in this list. DOIs are not looked up.")
    return start_import_of(
        _name("PubMed IDs", text),
        io.BytesIO(text.encode(errors="replace")),
        user=user,
        kind=Import.Kind.PMIDS,
        is_pasted=True,
        refreshes=refresh,
        wants_full_text=full_text,
    )


def start_search_import(
    query: str, user: User | None, *, refresh: bool = False, full_text: bool = False
) -> Import:
    """All the hits of a PubMed search. `pubmed.search.count_hits` tells first how many."""
    query = checked_query(query)
    return start_import_of(
        _name("Search", query),
        io.BytesIO(),
        user=user,
        kind=Import.Kind.SEARCH,
        refreshes=refresh,
        wants_full_text=full_text,
        query=query,
        unlisted=[ALL_PMIDS],
        next_request=timezone.now(),
    )


def choose_encoding(job: Import, encoding: str) -> None:
    """Has the file read again in it, or confirms the one in which it was read."""
    encoding = checked_encoding(encoding)
    with changing(job):
        if not job.doubtful_words:
            raise UserError(
                "The encoding is settled. To read the file in another, import it again."
            )
        if encoding == (job.encoding or WESTERN):
            job.encoding, job.doubtful_words = encoding, []
            job.chunks.all().delete()
        else:
            _read_again(job, encoding)


@transaction.atomic
def cancel_import(job: Import) -> None:
    """Stops reading, fetching and extracting. What is done stays; `retry_import` does the rest."""
    hold_until_commit(Lock.STORING_PAPERS)  # or another import could take on what is stopped here
    with changing(job):
        elsewhere = ImportedRecord.objects.filter(abstract=OuterRef("id")).exclude(source=job)
        waiting = _abstracts_of(job).filter(state=Abstract.State.WAITING)
        if job.next_request or not job.is_read or waiting.exists():
            job.is_cancelled = True
        unwanted = waiting.exclude(Exists(elsewhere.filter(source__is_cancelled=False)))
        free = unwanted.select_for_update(skip_locked=True, no_key=True).values("id")
        Abstract.objects.filter(id__in=free).update(state=Abstract.State.CANCELLED)


def retry_import(job: Import) -> None:
    """Resumes a cancelled import, and asks PubMed again for whatever could not be fetched."""
    with changing(job):
        _resume(job)
        move_rows(job, job.records.filter(is_from_pubmed=True), Outcome.FAILED, Outcome.WAITING)
        failed = job.records.filter(full_text=FullText.FAILED)
        failed.update(full_text=FullText.WAITING, reason="")
        if job.unlisted:
            job.is_read, job.error = False, ""


@transaction.atomic
def start_import_of(name: str, file: IO[bytes], **fields: Any) -> Import:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    job = Import.objects.create(name=printable, **fields)
    job.digest = store_upload(job, file)
    job.save(update_fields=["digest"])
    transaction.on_commit(wake_worker)
    return job


def _let_pdf_go_first(job: Import) -> None:
    """As a paste does. Of many PDFs only one does, or they would keep pastes waiting."""
    start = job.chunks.order_by("id").values_list("content", flat=True).first()
    others = Import.objects.filter(is_pasted=True, is_read=False, is_cancelled=False)
    if start and is_pdf(bytes(start)) and not others.exists():
        job.is_pasted = True
        job.save(update_fields=["is_pasted"])


def _read_again(job: Import, encoding: str) -> None:
    with changing(job):
        _resume(job)
        job.encoding, job.is_read, job.is_misread = encoding, False, True
        job.error, job.remarks, job.doubtful_words = "", [], []


def _resume(job: Import) -> None:
    _abstracts_of(job).filter(state=Abstract.State.CANCELLED).update(state=Abstract.State.WAITING)
    job.is_cancelled = job.is_answered = False
    job.failures, job.problem, job.next_request = 0, "", None
    transaction.on_commit(wake_worker)


def _abstracts_of(job: Import) -> QuerySet[Abstract]:
    """Also those that another import brought first."""
    return Abstract.objects.filter(id__in=job.records.values("abstract"))


def _name(kind: str, text: str) -> str:
    return f"{kind}: {Truncator(' '.join(text[:200].split())).chars(60)}"
