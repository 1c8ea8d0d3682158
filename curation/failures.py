"""Tells a job's own failure from an outage, and words it for the person who waits."""

import logging

from django.db import InterfaceError, OperationalError

from extraction.errors import UserError

log = logging.getLogger(__name__)
# No job is at fault for these: the database will be back, and the job with it.
OUTAGES = (OperationalError, InterfaceError)


def failure_note(error: Exception, work: str = "Extraction") -> str:
    reason = "it took too long" if isinstance(error, TimeoutError) else type(error).__name__
    return f"{work} failed ({reason})."


def problem_of(error: Exception, work: str) -> str:
    """Why the job ends. An outage is raised again, because it ends none."""
    if isinstance(error, OUTAGES):
        raise error
    if isinstance(error, UserError):
        return str(error)
    log.error("%s failed", work, exc_info=error)
    return failure_note(error, work)
