"""The Celery app. Work waits in the project's own tables; a message only wakes a worker."""

import logging
import os

from celery import Celery
from kombu.transport.sqlalchemy import Transport

log = logging.getLogger(__name__)
WORK_TASK = "curation.work"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
app = Celery("curation")
app.config_from_object("django.conf:settings", namespace="CELERY")
Transport.polling_interval = 0.2  # kombu ignores this as an option


def wake_worker() -> None:
    """A message that cannot be sent costs a few seconds, until the workers' next sweep."""
    try:
        app.send_task(WORK_TASK)
    except Exception as error:  # each transport raises its own kinds
        log.warning("Could not wake a worker: %s", type(error).__name__)
