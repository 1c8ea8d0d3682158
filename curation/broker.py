"""The Celery app. Work waits in the project's own tables; a message only wakes a worker."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from celery import Celery
from django.conf import settings
from kombu import Connection

from extraction.errors import UserError

log = logging.getLogger(__name__)
WORK_TASK = "curation.work"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
app = Celery("curation")
app.config_from_object("django.conf:settings", namespace="CELERY")


def is_broker_in_database() -> bool:
    return str(settings.CELERY_BROKER_URL).startswith("sqla+")


def create_queue() -> None:
    """Before the workers start, or they would race to create its tables."""
    try:
        with _connection() as broker:
            app.amqp.default_queue(broker.default_channel).declare()
    except Exception as error:  # each transport raises its own kinds, some with the password
        reason = type(error).__name__
        raise UserError(f"The broker cannot be used ({reason}). Check CELERY_BROKER_URL.") from None


def wake_worker() -> None:
    """A message that cannot be sent costs a few seconds, until the workers' next sweep."""
    try:
        with _connection() as broker:
            app.send_task(WORK_TASK, connection=broker)
    except Exception as error:  # each transport raises its own kinds
        log.warning("Could not wake a worker: %s", type(error).__name__)


@contextmanager
def _connection() -> Iterator[Connection]:
    """A new one, which fails at once. The pool's go stale, and keep a request waiting to retry."""
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        # kombu never closes its session, whose open transaction would hold back every VACUUM.
        with broker.default_channel.session if is_broker_in_database() else nullcontext():
            yield broker
