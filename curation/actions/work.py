"""The background work, one short step at a time."""

from curation.actions.extracting import extract_next_batch
from curation.actions.importing import read_next_import
from curation.models.imports import Import
from curation.models.papers import Abstract
from curation.queries.rounds import current_round, outdated_abstracts


def do_some_work() -> bool:
    """Returns False when nothing is left that another worker does not already have."""
    return read_next_import() or extract_next_batch()


def is_work_waiting() -> bool:
    return (
        Import.objects.filter(is_read=False).exists()
        or Abstract.objects.filter(state=Abstract.State.WAITING).exists()
        or outdated_abstracts(current_round()).exists()
    )
