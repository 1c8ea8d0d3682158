import io
import json

import pytest

from curation.actions.imports import start_import
from curation.jobs.schedule import do_some_work
from curation.models.relations import Relation
from tests.curation.team import Browser


@pytest.fixture
def user(db, django_user_model):
    return django_user_model.objects.create_user("curator")


@pytest.fixture
def signed_in(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def work(db):
    def until_done():
        while do_some_work():
            pass

    return until_done


@pytest.fixture
def imported(work):
    """Imports abstracts, given as text or as whole records, and extracts them."""

    def run(*records):
        lines = [json.dumps({"abstract": one} if isinstance(one, str) else one) for one in records]
        job = start_import("test.jsonl", io.BytesIO("\n".join(lines).encode()), user=None)
        work()
        job.refresh_from_db()
        return job

    return run


@pytest.fixture
def relation(db):
    def between(one, other, is_sample=False):
        pair = {"a__symbol__in": (one, other), "b__symbol__in": (one, other)}
        return Relation.objects.get(**pair, is_sample=is_sample)

    return between


@pytest.fixture
def team(db):
    return Browser("first"), Browser("second"), Browser("admin")
