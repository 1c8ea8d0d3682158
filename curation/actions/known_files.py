"""Queues and removes files of known interactions."""

from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from curation.broker import wake_worker
from curation.models.known import KnownFile, KnownUpload
from curation.uploads import store_upload


@transaction.atomic
def upload_known_file(user: User, name: str, file: IO[bytes]) -> None:
    KnownUpload.objects.exclude(problem="").delete()
    store_upload(KnownUpload.objects.create(user=user, name=name), file)
    transaction.on_commit(wake_worker)


def remove_known_file(file_id: int) -> None:
    KnownFile.objects.filter(id=file_id).delete()
