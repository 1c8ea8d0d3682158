"""What a Celery worker runs: `celery --app curation.tasks worker --pool solo`."""

import logging
import threading
import time
import warnings

import django
from celery import signals
from celery.worker import state
from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections, connection

from curation.broker import WORK_TASK, app, wake_worker
from curation.locks import Lock, share_until_disconnect

django.setup()

from curation.actions.installed_pipeline import loaded_pipeline  # noqa: E402
from curation.actions.work import do_some_work, is_work_waiting  # noqa: E402

# The warning is about pickled messages, which are not accepted here.
warnings.filterwarnings("ignore", "You're running the worker with superuser")
log = logging.getLogger(__name__)
_SWEEP_SECONDS = 5


def work() -> None:
    close_old_connections()
    while state.should_stop is None and state.should_terminate is None and do_some_work():
        pass


def _sweep_forever() -> None:
    """Shows `/healthz` that a worker is up, and makes up for messages that were lost."""
    while True:
        try:
            share_until_disconnect(Lock.WORKER_PRESENCE)
            if not state.active_requests and is_work_waiting():
                wake_worker()
            if settings.CELERY_BROKER_URL.startswith("sqla+"):
                with connection.cursor() as cursor:  # kombu keeps what it has delivered
                    cursor.execute("DELETE FROM kombu_message WHERE NOT visible")
        except (DatabaseError, InterfaceError) as error:
            log.warning("The database does not answer: %s", type(error).__name__)
            connection.close()
        time.sleep(_SWEEP_SECONDS)


def _on_ready(**_: object) -> None:
    loaded_pipeline()
    threading.Thread(target=_sweep_forever, daemon=True).start()


app.task(name=WORK_TASK)(work)
signals.worker_ready.connect(_on_ready)
