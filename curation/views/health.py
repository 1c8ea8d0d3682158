from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse

from curation.data_dir import is_disk_full
from curation.locks import Lock, is_held


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    problem = outage()
    response = HttpResponse(problem or "ok", "text/plain", 503 if problem else 200)
    response._has_been_logged = True  # type: ignore[attr-defined]  # normal while starting
    return response


def outage() -> str:
    """Empty while all is well."""
    if is_disk_full():
        return "disk full"
    try:
        return "" if is_held(Lock.WORKER_PRESENCE) else "no worker"
    except (DatabaseError, InterfaceError):
        return "no database"
