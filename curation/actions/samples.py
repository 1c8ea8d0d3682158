"""The sample papers: written for this project, and kept apart from real work."""

from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from curation.actions.imports import start_import
from curation.derived.relation_status import lock_relations
from curation.locks import Lock, hold_until_commit
from curation.models.imports import Import
from curation.models.papers import Abstract, Paper
from curation.models.relations import Relation
from curation.models.votes import Total, Vote
from curation.queries.imports import has_samples

_FOLDER = Path(__file__).resolve().parent.parent / "samples"
_FILES = {"Sample abstracts": "abstracts.jsonl", "Sample article": "article.xml"}


@transaction.atomic
def add_samples(user: User) -> None:
    if has_samples():
        return
    for name, file_name in _FILES.items():
        with (_FOLDER / file_name).open("rb") as file:
            start_import(name, file, user, is_sample=True)


@transaction.atomic
def remove_samples() -> None:
    """The only action that deletes votes: those on samples."""
    hold_until_commit(Lock.STORING_PAPERS)
    imports = Import.objects.filter(is_sample=True)
    list(Abstract.objects.filter(source__in=imports).select_for_update())  # waits for a worker
    relations = Relation.objects.filter(is_sample=True)
    Vote.objects.filter(
        relation__in=lock_relations(relations.values_list("id", flat=True))
    ).delete()
    relations.delete()
    Total.objects.filter(is_sample=True).delete()
    Paper.objects.filter(abstracts__source__in=imports).delete()
    imports.delete()
