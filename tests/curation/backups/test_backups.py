import json
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection

from curation.actions.votes import vote_on_evidence
from curation.backups.manifest import member_for
from curation.models.papers import Paper
from curation.models.relations import Evidence, Verdict
from curation.models.votes import Vote
from extraction.errors import UserError
from tests.curation.test_migrations import FIRST_RELEASE

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(imported, user, tmp_path):
    imported("GRB2 binds SOS1.")
    vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    call_command("backup", path := tmp_path / "backup.zip")
    imported("MDM2 binds TP53.")
    return path


def altered(path, member, change):
    copy = path.with_name("altered.zip")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, change(content) if name == member else content)
    return copy


def indexes_and_constraints():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' UNION ALL"
            " SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f'"
        )
        return sorted(cursor.fetchall())


def test_nothing_is_overwritten_unasked(backup, imported):
    assert backup.stat().st_mode & 0o777 == 0o600
    with pytest.raises(UserError, match="exists already"):
        call_command("backup", backup)
    with pytest.raises(UserError, match="cannot be written"):
        call_command("backup", backup.parent / "missing" / "backup.zip")
    with pytest.raises(UserError, match="add --replace"):
        call_command("restore", backup)
    assert Paper.objects.count() == 2
    schema = indexes_and_constraints()
    call_command("restore", backup, "--replace")
    assert indexes_and_constraints() == schema
    assert (Paper.objects.count(), Vote.objects.count()) == (1, 1)
    assert imported("MDM2 binds TP53.").outcomes == {"imported": 1}


def test_a_backup_that_cannot_be_loaded_changes_nothing(backup):
    def refused(path, message):
        with pytest.raises(UserError, match=message):
            call_command("restore", path, "--replace")
        assert (Paper.objects.count(), Vote.objects.count()) == (2, 1)

    def later(content):
        manifest = json.loads(content)
        return json.dumps(manifest | {"migrations": [*manifest["migrations"], "curation.9999_x"]})

    refused(altered(backup, "manifest.json", later), "later release")
    refused(altered(backup, "manifest.json", lambda _: b"[]"), "not a backup")
    refused(altered(backup, member_for("curation_evidence"), lambda _: b""), "damaged")
    backup.write_bytes(backup.read_bytes()[:-100])
    refused(backup, "damaged")


def test_a_backup_of_the_first_release_opens(tmp_path):
    User.objects.create_user("curator")
    call_command("migrate", "curation", "0001", verbosity=0)
    try:
        with connection.cursor() as cursor:
            cursor.execute(FIRST_RELEASE)
        call_command("backup", path := tmp_path / "backup.zip")
        call_command("restore", path, "--replace")
        assert Vote.objects.get().evidence.a_name == "NF-κB"
    finally:
        call_command("migrate", verbosity=0)
