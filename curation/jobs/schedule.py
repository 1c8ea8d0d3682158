"""The background work, one short step at a time."""

import time
from collections.abc import Callable
from functools import partial

from curation.jobs.extracting import extract_next_batch
from curation.jobs.fetching import seconds_until_request, send_next_request
from curation.jobs.gene_tables import is_gene_table_waiting, load_next_gene_table
from curation.jobs.known_files import is_known_file_waiting, load_next_known_file
from curation.jobs.learning import is_learning_waiting, learn_next
from curation.jobs.monthly_check import start_due_check
from curation.jobs.reading import let_pastes_through, read_next_import, unread_imports
from curation.jobs.regrouping import is_regrouping_waiting, regroup_batch
from curation.jobs.removing import is_removal_waiting, remove_batch
from curation.models.papers import Abstract
from curation.queries.tier_choice import current_choice, outdated_abstracts

# A request that is due later than this is left to the workers' next sweep.
_SOON, _NAP = 5, 0.1
_SECONDS_IN_A_ROW = 2  # about as long as a batch of abstracts takes


def do_some_work() -> bool:
    """One step of each kind, so that none starves another.

    Returns False when nothing is due that another worker does not already have.
    """
    steps: tuple[Callable[[], bool], ...] = (
        read_next_import,
        send_next_request,
        load_next_gene_table,
        load_next_known_file,
        partial(_for_a_while, regroup_batch, is_regrouping_waiting),
        partial(_for_a_while, remove_batch, is_removal_waiting),
        extract_next_batch,
        learn_next,
    )
    was_busy = False
    for step in steps:
        if step():
            was_busy = True
            let_pastes_through()
    if was_busy or start_due_check():
        return True
    if is_due_soon := _is_request_due_soon():
        time.sleep(_NAP)
    return is_due_soon


def is_work_waiting() -> bool:
    return (
        unread_imports().exists()
        or _is_request_due_soon()
        or is_learning_waiting()
        or is_gene_table_waiting()
        or is_known_file_waiting()
        or is_regrouping_waiting()
        or is_removal_waiting()
        or Abstract.objects.filter(state=Abstract.State.WAITING).exists()
        or outdated_abstracts(current_choice()).exists()
    )


def _for_a_while(step: Callable[[], None], is_waiting: Callable[[], bool]) -> bool:
    """For steps that are kept short because curators wait for their locks."""
    end, was_busy = time.monotonic() + _SECONDS_IN_A_ROW, False
    while time.monotonic() < end and is_waiting():
        step()
        was_busy = True
    return was_busy


def _is_request_due_soon() -> bool:
    wait = seconds_until_request()
    return wait is not None and wait <= _SOON
