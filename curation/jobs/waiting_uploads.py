"""Gives the next waiting upload to one worker, and gives up on one that keeps stopping it."""

from collections.abc import Callable
from typing import TypeVar

from curation.failures import problem_of
from curation.locks import Lock, holding
from curation.models.gene_tables import GeneUpload
from curation.models.known import KnownUpload
from extraction.errors import UserError

Upload = TypeVar("Upload", GeneUpload, KnownUpload)
_MOST_ATTEMPTS = 3


def load_next(
    kind: type[Upload],
    lock: Lock,
    load: Callable[[Upload], None],
    fail: Callable[[Upload, str], None],
    advice: str,
) -> bool:
    """Returns whether there was anything to do. `fail` is given the problem to store."""
    with holding(lock, wait=False) as taken:
        if not (upload := kind.objects.filter(problem="").first() if taken else None):
            return False
        kind.objects.filter(id=upload.id).update(attempts=upload.attempts + 1)
        try:
            if upload.attempts >= _MOST_ATTEMPTS:
                raise UserError(f"It kept stopping the worker. {advice}")
            load(upload)
        except Exception as error:
            fail(upload, problem_of(error, "Loading"))
    return True
