from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F

from curation.actions.imports import start_pmid_import
from curation.actions.votes import vote_on_evidence
from curation.jobs.monthly_check import is_check_due
from curation.models.imports import Import
from curation.models.papers import Paper
from curation.models.relations import Evidence, Verdict

ABSTRACTS = {
    1: "GRB2 binds SOS1.",
    2: "MDM2 binds TP53.",
    3: "BAX binds BCL2.",
    4: "MYC binds MAX.",
}


def wait(days):
    Import.objects.update(created=F("created") - timedelta(days))


@pytest.fixture
def three_accepted(ncbi, work, user):
    ncbi.abstracts = dict(ABSTRACTS)
    start_pmid_import("1 2 3 4", None)
    work()
    for evidence in Evidence.objects.exclude(paper__pmid=4):
        vote_on_evidence(user, evidence, Verdict.ACCEPTED)
    ncbi.requests.clear()


def test_accepted_papers_are_checked_once_a_month(three_accepted, ncbi, work, signed_in):
    ncbi.retracted, ncbi.abstracts[2] = {1}, "MDM2 binds TP53. It does so at once."
    for days, asked in ((29, []), (1, [[1, 2, 3]]), (29, [[1, 2, 3]])):
        wait(days)
        work()
        assert ncbi.asked_for() == asked
    url = f"/imports/{Import.objects.get(kind='check').id}/"
    page = signed_in.get(url)
    changes = [(row.pmid, row.reason[:9], label) for row, _, label in page.context["records"]]
    assert changes == [(1, "Retracted", "With the same text"), (2, "", "Revised")]
    assert (Paper.objects.get(is_retracted=True).pmid, "1 retracted" in page.text) == (1, True)
    assert f'href="{url}">See what changed' in signed_in.get("/imports/").text
    wait(1)
    work()
    assert ncbi.asked_for()[1:] == [[2, 3]]
    assert (
        "Nothing has changed" in signed_in.get(f"/imports/{Import.objects.latest('id').id}/").text
    )


def test_an_installation_that_never_fetched_stays_offline(ncbi, imported, work, user):
    imported({"pmid": 1, "abstract": ABSTRACTS[1]})
    vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    start_pmid_import("1", None)  # it is stored, so nothing is sent
    work()
    wait(100)
    work()
    assert (ncbi.requests, is_check_due()) == ([], False)


def test_the_check_can_be_turned_off_and_run_by_hand(three_accepted, ncbi, settings, capsys):
    settings.PPI_MONTHLY_CHECK, ncbi.retracted = False, {3}
    wait(100)
    assert not is_check_due()
    call_command("import", "--check", "--wait")
    assert "PMID 3: Retracted" in capsys.readouterr().err


def test_a_check_without_an_answer_is_replaced_the_next_day(three_accepted, ncbi, work):
    ncbi.faults = ["bad key"]
    wait(30)
    for outcomes in ({"failed": 3}, {"present": 3}):
        work()
        assert Import.objects.get(kind="check").outcomes == outcomes
        wait(1)
