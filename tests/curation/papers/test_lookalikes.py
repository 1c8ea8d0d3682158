"""Files that resemble a stored paper, and other readings of one."""

import io
import json

import pytest

from curation.actions.full_texts import attach_file
from curation.actions.imports import choose_encoding, start_import
from curation.jobs.reading import read_next_import
from curation.models.papers import Abstract, Paper
from curation.models.votes import FullReading
from tests.articles import ABSTRACT, DOI, TITLE, short_pdf

pytestmark = pytest.mark.django_db
STANDING = Abstract.objects.exclude(state="replaced")


def store(content, paper=None):
    file = io.BytesIO(content if isinstance(content, bytes) else content.encode())
    job = attach_file(paper, "file", file, None) if paper else start_import("file", file, None)
    read_next_import()
    job.refresh_from_db()
    return job


def article(title, abstract, body, doi=""):
    front = (
        f'<article-id pub-id-type="doi">{doi}</article-id>'
        f"<title-group><article-title>{title}</article-title></title-group>"
        f"<abstract><p>{abstract}</p></abstract>"
    )
    parts = f"<front><article-meta>{front}</article-meta></front><body><p>{body}</p></body>"
    return f"<article>{parts}</article>"


@pytest.mark.parametrize("step", [1, -1])
def test_the_journals_body_stands_over_the_preprints(step):
    versions = [("Preprint.", "10.1101/2020.01.01.1"), ("Journal.", "10.1000/j1")]
    for body, doi in versions[::step]:
        store(article(TITLE, ABSTRACT, body, doi))
    assert STANDING.get().full_text == "Journal."


@pytest.mark.parametrize("step", [1, -1])
def test_a_supplement_does_not_take_the_articles_place(step):
    for abstract, body in [("", "Supplement."), (ABSTRACT, "Article.")][::step]:
        store(article(TITLE, abstract, body))
    assert STANDING.get().full_text == "Article."


def test_a_stock_title_makes_no_two_articles_one():
    for body in ("GRB2 binds SOS1.", "MDM2 binds TP53.", "GRB2 binds SOS1."):
        store(article("Editorial", "", body))
    assert Paper.objects.count() == 2


def test_attaching_a_sister_papers_file_merges_nothing():
    sister = ABSTRACT.replace("GRB2", "CRKL").replace("SOS1", "DOCK1")
    store(json.dumps({"pmid": 1, "doi": "10.1000/own", "title": "Its sister", "abstract": sister}))
    store(short_pdf(doi=DOI))
    assert (
        "another paper" in store(short_pdf(doi=DOI), Paper.objects.get(pmid=1)).records.get().reason
    )
    assert Paper.objects.count() == 2


def test_each_reading_in_another_encoding_replaces_a_paper_that_was_worked_on():
    text = "We show that IKKβ binds NEMO and IκBα in resting cells."
    job = store(f"Title,Abstract\nA title,{text}\n".encode("gbk"))
    Paper.objects.update(progress="started")
    for encoding in ("gbk", "cp949", "gbk"):
        choose_encoding(job, encoding)
        read_next_import()
        assert (STANDING.get().body == text) == (encoding == "gbk")


def test_having_read_the_abstract_outlasts_a_better_body(user):
    store(short_pdf())
    FullReading.objects.create(abstract=STANDING.get(), user=user, includes_body=True)
    store(article(TITLE, ABSTRACT, "Another body.", DOI))
    assert STANDING.get().full_reading.includes_body is False


def test_a_file_that_cannot_be_unpacked_does_not_hold_up_the_rest(monkeypatch):
    def full():
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("curation.uploads.tempfile.TemporaryFile", full)
    assert "No space left" in store("GRB2 binds SOS1.").error
