import io
import logging

import pytest
from django.core.management import call_command
from django.db import OperationalError

from curation.actions import votes
from curation.actions.imports import (
    cancel_import,
    retry_import,
    start_import,
    start_pasted_import,
    start_pmid_import,
    start_search_import,
)
from curation.jobs import fetching, reading
from curation.jobs.schedule import do_some_work, is_work_waiting
from curation.models.papers import Abstract, Paper
from curation.models.relations import Evidence, Verdict
from curation.pubmed import pace, search
from curation.pubmed.faults import Throttled
from extraction.errors import UserError

BINDS = "GRB2 binds SOS1."
KEY = "0123secret"
FAULTS = ["400", "502", "error", "late error", "json error", "web page", "empty", "half"]
FAULTS += ["broken connection", "hang-up", "silence"]


def listed(pmids, **options):
    return start_pmid_import(" ".join(map(str, pmids)), None, **options)


def papers(count):
    return dict.fromkeys(range(1, count + 1), "Text.")


def test_every_id_ends_with_an_outcome(ncbi, imported, work, settings):
    settings.NCBI_EMAIL = "curator@example.org"
    imported({"pmid": 1, "abstract": "Stored."})
    ncbi.abstracts = {1: "Other.", 2: BINDS, 3: ""}
    job = listed([1, 2, 3, 4, 2, "10.1000/5"])
    work()
    outcomes = list(job.records.order_by("position").values_list("outcome", flat=True))
    assert outcomes == ["present", "imported", "no_abstract", "not_found", "not_an_id"]
    job.refresh_from_db()
    assert job.outcomes == dict.fromkeys(outcomes, 1)
    identity = {"tool": "ppi-curator", "email": "curator@example.org"}
    assert ncbi.requests == [{"db": "pubmed", "retmode": "xml", "id": "2,3,4", **identity}]
    assert Evidence.objects.get().paper.pmid == 2


def test_table_rows_without_an_abstract_are_fetched(ncbi, fetch_all):
    ncbi.abstracts = papers(2)
    table = b"PMID,Title,Abstract\n1,One,\n2,Two,Given.\n,Three,\n1,One again,"
    job = fetch_all(start_import("t.csv", io.BytesIO(table), None))
    assert job.outcomes == {"imported": 2, "no_abstract": 1, "present": 1}
    assert {pmid for batch in ncbi.asked_for() for pmid in batch} == {1}


def test_what_another_import_has_fetched_meanwhile_is_not_fetched_again(ncbi, fetch_all):
    ncbi.abstracts, ncbi.faults = papers(2), ["502"]
    first, _ = listed([1, 2]), listed([2])
    while reading.read_next_import():
        pass
    assert fetch_all(first).outcomes == {"imported": 1, "present": 1}
    assert ncbi.asked_for() == [[1, 2], [2], [1]]


def test_a_refresh_revises_and_retracts_and_loses_no_vote(ncbi, work, fetch_all, user):
    ncbi.abstracts = {1: BINDS, 2: "Text."}
    listed([1, 2])
    work()
    votes.vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    ncbi.abstracts[1], ncbi.retracted = "Nothing binds.", {2}
    assert fetch_all(listed([1, 2])).outcomes == {"present": 2}
    assert fetch_all(listed([1, 2], refresh=True)).outcomes == {"revised": 1, "present": 1}
    work()
    assert Evidence.objects.get(is_active=True).verdict == "accepted"
    assert Paper.objects.get(is_retracted=True).pmid == 2
    ncbi.abstracts[1], ncbi.retracted = BINDS, set()
    assert fetch_all(listed([1, 2], refresh=True)).outcomes == {"revised": 1, "present": 1}
    assert not Paper.objects.filter(is_retracted=True).exists()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_changes_nothing(ncbi, fetch_all, impatient, fault):
    ncbi.abstracts, ncbi.faults = papers(4), [fault, None, fault]
    job = fetch_all(start_search_import("grb2", None))
    assert (job.outcomes, job.problem, job.error, ncbi.faults) == ({"imported": 4}, "", "", [])


def test_retry_after_holds_back_every_request(ncbi, fetch_all):
    ncbi.abstracts, ncbi.faults = papers(2), ["429"]
    first, second = listed([1]), listed([2])
    assert fetch_all(first).outcomes == fetch_all(second).outcomes == {"imported": 1}
    assert ncbi.times[1] - ncbi.times[0] >= 1


def test_turns_are_handed_out_a_gap_apart(monkeypatch):
    monkeypatch.setattr(pace, "SECONDS_APART", 2)
    monkeypatch.setattr(pace.time, "sleep", (waits := []).append)
    for _ in range(3):
        pace.wait_for_turn()
    assert list(map(round, waits)) == [0, 2, 4]
    pace.pause_all(60)
    with pytest.raises(Throttled):
        pace.wait_for_turn()


@pytest.mark.parametrize("fault", ["429", "bad key", "error", "json error"])
def test_the_key_is_sent_but_never_logged_or_stored(
    ncbi, fetch_all, settings, caplog, monkeypatch, fault
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(logging.getLogger("curation"), "propagate", True)
    monkeypatch.setattr(pace, "pause_all", lambda seconds: None)
    settings.NCBI_API_KEY, ncbi.faults = KEY, [fault] * 20
    job = fetch_all(listed([1]))
    assert (job.outcomes, ncbi.requests[0]["api_key"]) == ({"failed": 1}, KEY)
    assert KEY not in f"{caplog.text} {vars(job)} {vars(job.records.get())}"


def test_an_id_that_breaks_its_batch_fails_alone(ncbi, fetch_all):
    ncbi.abstracts, ncbi.poison = papers(250), 77
    job = fetch_all(listed(ncbi.abstracts))
    failed = job.records.get(outcome="failed")
    assert (job.outcomes["imported"], failed.pmid, "Bad ID" in failed.reason) == (249, 77, True)
    assert max(map(len, ncbi.asked_for())) == 200


def test_an_outage_ends_in_failures_that_can_be_retried(ncbi, fetch_all):
    ncbi.abstracts, ncbi.faults = papers(450), [None] + ["502"] * 10
    job = fetch_all(listed(ncbi.abstracts))
    assert (job.outcomes, "502" in job.problem) == ({"imported": 200, "failed": 250}, True)
    retry_import(job)
    assert fetch_all(job).outcomes == {"imported": 450}
    assert list(map(len, ncbi.asked_for()[11:])) == [200, 50]


def test_cancelling_stops_the_requests_and_resuming_repeats_none(ncbi, work, fetch_all):
    ncbi.abstracts = papers(450)
    job = listed(ncbi.abstracts)
    do_some_work()
    cancel_import(job)
    work()
    assert (job.outcomes, is_work_waiting()) == ({"imported": 200, "waiting": 250}, False)
    retry_import(job)
    assert fetch_all(job).outcomes == {"imported": 450}
    assert [pmid for batch in ncbi.asked_for() for pmid in batch] == list(ncbi.abstracts)
    assert not Abstract.objects.filter(state="cancelled").exists()


def test_a_batch_that_was_interrupted_is_fetched_again(ncbi, fetch_all, monkeypatch):
    def crash(job, rows, settled):
        raise OperationalError

    ncbi.abstracts = papers(3)
    job = listed(ncbi.abstracts)
    with monkeypatch.context() as patch:
        patch.setattr(fetching, "save_fetched_rows", crash)
        with pytest.raises(OperationalError):
            fetch_all()
    assert is_work_waiting()
    assert fetch_all(job).outcomes == {"imported": 3}


def test_a_long_fetch_holds_up_neither_a_paste_nor_a_short_list(ncbi):
    ncbi.abstracts = papers(2001)
    listed(range(1, 2001))
    do_some_work()
    start_pasted_import(BINDS, None)
    short = listed([2001])
    for _ in range(3):
        do_some_work()
    assert (Evidence.objects.count(), short.records.get().outcome) == (1, "imported")
    assert len(ncbi.requests) <= 4


def test_a_search_with_more_hits_than_one_query_lists_is_fetched_in_full(ncbi, fetch_all):
    ncbi.abstracts, ncbi.most_listed = {n**3: "Text." for n in range(1, 301)}, 40
    job = fetch_all(start_search_import("grb2", None))
    assert (job.outcomes, job.hits, job.error) == ({"imported": 300}, 300, "")
    assert set(job.records.values_list("pmid", flat=True)) == ncbi.abstracts.keys()


def test_a_split_search_stops_just_above_the_highest_pmid(ncbi, fetch_all):
    ncbi.abstracts, ncbi.most_listed = papers(10), 6
    fetch_all(start_search_import("grb2", None))
    terms = [form["term"] for form in ncbi.requests if "[UID]" in form.get("term", "")]
    assert max(int(term.split(":")[1].removesuffix("[UID]")) for term in terms) == 1010


def test_a_search_is_never_cut_silently(ncbi, fetch_all):
    ncbi.abstracts, ncbi.most_listed = papers(10), 6
    job = start_search_import("grb2", None)
    fetching.send_next_request()
    del ncbi.abstracts[1]
    assert fetch_all(job).error == "PubMed counted 10 hits, but listed only 9."


def test_a_search_over_the_limit_fetches_nothing(ncbi, fetch_all, monkeypatch):
    monkeypatch.setattr(search, "MOST_PMIDS", 3)
    ncbi.abstracts = papers(4)
    job = fetch_all(start_search_import("grb2", None))
    assert ("has 4 hits" in job.error, job.outcomes, len(ncbi.requests)) == (True, {}, 1)


def test_a_search_that_failed_can_be_retried(ncbi, fetch_all):
    ncbi.abstracts, ncbi.faults = papers(2), ["error"] * 10
    job = fetch_all(start_search_import("grb2", None))
    assert ("Backend failed" in job.problem, bool(job.error)) == (True, True)
    retry_import(job)
    assert (fetch_all(job).outcomes, job.error) == ({"imported": 2}, "")


def test_recorded_replies_are_understood(ncbi, shared, fetch_all):
    def recorded(name):
        return lambda form: (shared / "data/formats" / name).read_text()

    counts = {"esearch1.xml": 63, "esearch3.xml": 2651, "esearch8.xml": 0}
    for name, count in (counts | {"esearch_count_only.xml": 6}).items():
        ncbi.esearch = recorded(name)
        assert search.count_hits("grb2").count == count
    for name, pmid, outcome in (
        ("efetch_batch.xml", 19008416, "imported"),
        ("efetch_book.xml", 26468569, "imported"),
        ("efetch_collective_author.xml", 21860499, "no_abstract"),
        ("efetch_empty.xml", 37909814, "not_found"),
        ("efetch_400_error.xml", 1, "failed"),
        ("retracted_9500320.xml", 9500320, "imported"),
    ):
        ncbi.efetch = recorded(name)
        assert fetch_all(listed([pmid])).outcomes == {outcome: 1}
    assert Paper.objects.get(is_retracted=True).pmid == 9500320


def test_the_command_fetches_a_search(ncbi, capsys):
    ncbi.abstracts = papers(2)
    call_command("import", "--search", "grb2", "--wait")
    assert capsys.readouterr().out == "Search: grb2: 2 imported\n"


def test_the_command_ends_with_a_message_when_there_is_no_network(tmp_path, capsys):
    (path := tmp_path / "ids.txt").write_text("1 2 3")
    with pytest.raises(UserError, match="No record could be fetched"):
        call_command("import", path, "--wait")
    assert capsys.readouterr().err.count("PubMed cannot be reached") == 1
