"""Giving a stored paper its full text, from a file or from PMC. Each is an import."""

import io
from typing import IO

from django.contrib.auth.models import User

from curation.actions.imports import start_import_of
from curation.models.imports import Import
from curation.models.papers import Paper
from extraction.errors import UserError


def attach_file(paper: Paper, name: str, file: IO[bytes], user: User | None) -> Import:
    return start_import_of(name, file, user=user, is_pasted=True, attached_to=paper.id)


def fetch_from_pmc(paper: Paper, user: User | None) -> Import:
    pmcids = paper.abstracts.exclude(pmcid="").values_list("pmcid", flat=True)
    if not (identifier := f"PMID {paper.pmid}" if paper.pmid else pmcids.last()):
        raise UserError("This paper has no PubMed ID or PMC ID. Attach a file instead.")
    return start_import_of(
        f"Full text of {identifier}",
        io.BytesIO(identifier.encode()),
        user=user,
        kind=Import.Kind.PMIDS,
        is_pasted=True,
        wants_full_text=True,
    )
