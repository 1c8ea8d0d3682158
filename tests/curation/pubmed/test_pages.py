import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from curation.jobs.schedule import do_some_work
from curation.models.imports import Import
from curation.models.papers import Abstract


def text_of(page):
    return " ".join(html.fromstring(page.text).text_content().split())


def downloaded(client, url):
    return list(csv.DictReader(io.StringIO(client.get(url).getvalue().decode("utf-8-sig"))))


def test_a_search_is_counted_first_and_imported_once_confirmed(signed_in, ncbi, fetch_all):
    ncbi.abstracts, ncbi.faults = {1: "One.", 2: "Two."}, ["error"]
    page = signed_in.post("/imports/", {"query": 'grb2 "<b>"'})
    assert "PubMed finds 2 papers for grb2[All Fields]" in text_of(page)
    assert ("left out: xyzzy" in page.text, Import.objects.exists()) == (True, False)
    signed_in.post("/imports/", dict(html.fromstring(page.text).forms[-2].form_values()))
    assert fetch_all(Import.objects.get()).outcomes == {"imported": 2}
    assert {form["term"] for form in ncbi.requests if "term" in form} == {'grb2 "<b>"'}


def test_without_a_network_a_search_is_handed_back(signed_in):
    page = signed_in.post("/imports/", {"query": "grb2"})
    assert ("PubMed cannot be reached" in page.text, 'value="grb2"' in page.text) == (True, True)


def test_without_a_network_the_list_is_kept_and_can_be_retried(signed_in, fetch_all, work, request):
    signed_in.post("/imports/", {"pmids": "1, 2"})
    do_some_work()
    assert "PubMed cannot be reached" in signed_in.get("/imports/").text
    job = fetch_all(Import.objects.get())
    assert "The list is kept. Failed Retry failed" in text_of(signed_in.get("/imports/"))
    request.getfixturevalue("ncbi").abstracts = {1: "One."}
    signed_in.post(f"/imports/{job.id}/retry/")
    work()
    assert "1 imported 1 not found Done" in text_of(signed_in.get("/imports/"))


def test_a_cancelled_import_says_so_for_each_id(signed_in):
    signed_in.post("/imports/", {"pmids": "1"})
    do_some_work()
    url = f"/imports/{Import.objects.get().id}/"
    assert "1 cancelled Cancelled Resume" in text_of(signed_in.post(f"{url}cancel/", follow=True))
    assert downloaded(signed_in, f"{url}outcomes.csv")[0]["outcome"] == "cancelled"


def test_the_list_of_outcomes_is_safe_and_can_be_imported_again(signed_in, ncbi, fetch_all):
    ncbi.abstracts, ncbi.retracted = {1: "One."}, {1}
    signed_in.post("/imports/", {"pmids": "1\n2\n=SUM(A1)\n<script>x"})
    url = f"/imports/{fetch_all(Import.objects.get()).id}/"
    rows = downloaded(signed_in, f"{url}outcomes.csv")
    assert [(row["pmid"], row["outcome"], row["retracted"], row["paper"]) for row in rows] == [
        ("1", "imported", "yes", "Paper 1."),
        ("2", "not found", "", ""),
        ("", "not a PubMed ID", "", "'=SUM(A1)"),
        ("", "not a PubMed ID", "", "<script>x"),
    ]
    assert "<script>x" not in signed_in.get(url).text
    assert "Retracted Paper 1." in text_of(signed_in.get(f"{url}?outcome=retracted"))
    missing = signed_in.get(f"{url}outcomes.csv?outcome=not_found").getvalue()
    signed_in.post("/imports/", {"files": SimpleUploadedFile("again.csv", missing)})
    assert fetch_all(Import.objects.latest("id")).outcomes == {"not_found": 1}


def test_a_refused_form_starts_nothing_and_keeps_what_was_typed(signed_in):
    page = signed_in.post("/imports/", {"pmids": "1", "text": "%PDF-1.7", "refresh": "on"})
    typed = dict(html.fromstring(page.text).forms[1].form_values())
    assert (page.status_code, Import.objects.exists()) == (400, False)
    assert {"pmids": "1", "text": "%PDF-1.7", "refresh": "on"}.items() <= typed.items()
    assert "no PubMed ID or PMC ID" in signed_in.post("/imports/", {"pmids": "10.1000/1"}).text


def test_the_checkbox_keeps_a_files_annotations(signed_in, fetch_all):
    content = b"1|t|GRB2 binds SOS1.\n1\t0\t4\tGRB2\tGene\t2885\n"
    signed_in.post("/imports/", {"files": SimpleUploadedFile("a", content), "annotations": "on"})
    fetch_all()
    assert Abstract.objects.get().record.annotations == ((0, 4, "2885"),)


def test_real_files_give_their_known_counts_when_uploaded_together(signed_in, shared, fetch_all):
    folder = shared / "data/formats"
    rows = csv.DictReader((folder / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t")
    expected = {
        row["file"]: int(row["records"])
        for row in rows
        if not row["format"].startswith(("esearch", "mitab", "biogrid", "plain"))
    }
    files = [SimpleUploadedFile(name, (folder / name).read_bytes()) for name in expected]
    signed_in.post("/imports/", {"files": files})
    fetch_all()
    jobs = Import.objects.all()
    counts = {job.name: job.record_count - job.outcomes.get("not_an_id", 0) for job in jobs}
    assert counts == expected
    assert all(bool(job.error) == (not job.record_count) for job in jobs)
