import io
from pathlib import Path

import pytest

from extraction.readers import read_records

CASES = Path(__file__).resolve().parents[2] / "cases"


def read(content):
    return list(read_records(io.BytesIO(content.encode() if isinstance(content, str) else content)))


def test_a_preprint_its_article_and_the_erratum_point_at_one_another():
    records = read((CASES / "preprint-and-erratum.xml").read_bytes())
    assert [(one.is_preprint, one.same_work, one.is_notice, one.notice_of) for one in records] == [
        (True, ("99000002",), False, ()),
        (False, ("99000001",), False, ()),
        (False, (), True, ("99000002",)),
    ]


def test_versions_are_pubmeds():
    records = read((CASES / "versions.xml").read_bytes())
    assert [(one.version, one.is_from_pubmed) for one in records] == [(2, True), (1, True)]


def test_a_notice_gives_no_evidence(pipeline):
    paper, notice = pipeline.extract(read((CASES / "retraction.xml").read_bytes()))
    assert (paper.record.is_retracted, len(paper.evidence)) == (True, 1)
    assert (notice.record.notice_of, notice.evidence) == (("99000001",), [])


def test_medline_has_the_same_links():
    fields = "UOF - bioRxiv. 2020. PMID:\n      2\nEIN - J. PMID: 3\nMH  - *Mice,\n      Nude/blood"
    paper, erratum = read(f"PMID- 1\nTI  - T\n{fields}\nPMID- 3\nTI  - T\nEFR - J. PMID: 1\n")
    assert (paper.same_work, paper.mesh, paper.is_notice) == (("2",), ("Mice, Nude",), False)
    assert (erratum.notice_of, erratum.is_notice, erratum.is_from_pubmed) == (("1",), True, True)


@pytest.mark.parametrize(
    ("title", "is_notice"),
    [
        ("Correction: A binds B.", True),
        ("Author Correction: A binds B.", True),
        ("Correction to “A binds B”.", True),
        ("Correction for Lee et al., A binds B.", True),
        ("Corrigendum to A binds B [J 1 (2020) 2].", True),
        ("[Corrigendum] A binds B.", True),
        ("A binds B: Erratum.", True),
        ("A binds B (vol 12, pg 3, 2019)", True),
        ("Retraction Note to: A binds B.", True),
        ("Editorial Expression of Concern: A binds B.", True),
        ("RETRACTED: A binds B.", False),
        ("A binds B (Retracted article. See vol. 12, pg. 3, 2019)", False),
        ("Correction of the defect by gene transfer.", False),
        ("Retraction of neurites needs RhoA.", False),
        ("Kinases in clot retraction.", False),
    ],
)
def test_a_notice_is_known_by_its_title(title, is_notice):
    assert read(f"1|t|{title}\n")[0].is_notice == is_notice


@pytest.mark.parametrize(
    ("content", "is_notice"),
    [
        ("PMID- 1\nTI  - T\nPT  - Published Erratum\n", True),
        ("PMID- 1\nTI  - T\nECF - J. 2020.\n", True),
        ("PMID- 1\nTI  - Correction: T\nPT  - Corrected and Republished Article\n", False),
        ("TY  - JOUR\nTI  - T\nM3  - Erratum\n", True),
        ("TY  - JOUR\nTI  - T\nKW  - retraction\n", False),
        ("Title,Abstract,Document Type\nT,A,Correction", True),
        ("1. J. 2001;1.\n\nT.\n\nLee J.\n\nErratum for\n    J. 2000.\n\nPMID: 1\n", True),
        ("1. J. 2001;1.\n\nT.\n\nLee J.\n\nErratum in\n    J. 2002.\n\nA.\n\nPMID: 1\n", False),
    ],
)
def test_a_notice_is_known_by_its_type_or_link(content, is_notice):
    assert [record.is_notice for record in read(content)] == [is_notice]


@pytest.mark.parametrize(
    "content",
    [
        "<PubmedArticle><MedlineCitation/>"
        + " " * 70_000
        + '<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1000/A(1)b</ArticleId>'
        "</ArticleIdList></PubmedData></PubmedArticle>",
        "PMID- 1\nAID - S1 [pii]\nAID - 10.1000/A(1)b [doi]\n",
        "TY  - JOUR\nTI  - T\nDO  - http://dx.doi.org/10.1000/A%281%29b\n",
        "1. J. 2001;1.\n\nT.\n\nLee J.\n\nDOI: 10.1000/A(1)b\nPMID: 1\n",
        "Title,DOI\nT,doi:10.1000/A(1)b.",
        '{"title": "T", "DOI": "https://doi.org/10.1000/A(1)b"}',
    ],
    ids=["XML", "MEDLINE", "RIS", "text", "CSV", "JSON"],
)
def test_the_doi_is_bare_and_in_lower_case(content):
    assert [record.doi for record in read(content)] == ["10.1000/a(1)b"]


@pytest.mark.parametrize(
    ("row", "is_preprint"),
    [("bioRxiv,", True), (",10.1101/2020.01.01.123456", True), ("Genes Dev,10.1101/gad.1", False)],
)
def test_a_preprint_is_known_by_its_server(row, is_preprint):
    assert read(f"Title,Journal,DOI\nT,{row}")[0].is_preprint == is_preprint


def test_real_records_have_their_doi_and_mesh(shared):
    (record,) = read((shared / "data/formats/retracted_9500320.xml").read_bytes())
    assert (record.doi, "Humans" in record.mesh) == ("10.1016/s0140-6736(97)11096-0", True)
