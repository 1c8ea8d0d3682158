"""What a Celery worker runs: `celery --app curation.tasks worker --pool solo`."""

import logging
import os
import threading
import time
import warnings

import django
from celery import signals
from celery.worker import state
from django.db import DatabaseError, InterfaceError, close_old_connections, connection
from kombu.transport.sqlalchemy import Transport

from curation.broker import WORK_TASK, app, is_broker_in_database, wake_worker
from curation.data_dir import is_disk_full
from curation.failures import OUTAGES
from curation.locks import Lock, share_until_disconnect
from extraction.collector import loading_for_good
from extraction.readers.record import Record

django.setup()

from curation.jobs.installed_pipeline import loaded_pipeline  # noqa: E402
from curation.jobs.monthly_check import is_check_due  # noqa: E402
from curation.jobs.schedule import do_some_work, is_work_waiting  # noqa: E402

# The warning is about pickled messages, which are not accepted here.
warnings.filterwarnings("ignore", "You're running the worker with superuser")
log = logging.getLogger(__name__)
Transport.polling_interval = 0.2  # kombu ignores this as an option
_SWEEP_SECONDS = 2
_NICENESS = 10  # where cores are short, pages come first


def work() -> None:
    close_old_connections()
    try:
        while _may_work() and do_some_work():
            pass
    except (*OUTAGES, OSError) as error:  # the next sweep tries again
        log.warning("Work was interrupted: %s", str(error).partition("\n")[0])
        connection.close()


def _may_work() -> bool:
    return state.should_stop is None and state.should_terminate is None and not is_disk_full()


def _sweep_forever() -> None:
    """Shows `/healthz` that a worker is up, and makes up for messages that were lost."""
    while True:
        try:
            share_until_disconnect(Lock.WORKER_PRESENCE)
            if not state.active_requests and _may_work() and (is_work_waiting() or is_check_due()):
                wake_worker()
            if is_broker_in_database():
                with connection.cursor() as cursor:  # kombu keeps what it has delivered
                    cursor.execute("DELETE FROM kombu_message WHERE NOT visible")
        except (DatabaseError, InterfaceError) as error:
            log.warning("The database does not answer: %s", type(error).__name__)
            connection.close()
        time.sleep(_SWEEP_SECONDS)


@loading_for_good()
def _on_ready(**_: object) -> None:
    loaded_pipeline().extract([Record(abstract="GRB2 binds SOS1.")])  # loads the tiers as well
    os.nice(_NICENESS)
    threading.Thread(target=_sweep_forever, daemon=True).start()


app.task(name=WORK_TASK)(work)
signals.worker_ready.connect(_on_ready)
