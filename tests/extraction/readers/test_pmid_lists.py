import io
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.errors import UserError
from extraction.readers import pmid_lists, read_entries
from extraction.readers.record import NotAnId, Record, Remark
from extraction.readers.text_formats import read_pmid_list

SPELLINGS = [
    "{}",
    "{}.0",
    "00{}",
    '"{}"',
    "'{}'",
    "PMID: {}",
    "pmid{}",
    "(PMID {})",
    "PubMed ID: {}.",
    "{}[pmid]",
    "https://pubmed.ncbi.nlm.nih.gov/{}/",
    "https://pubmed.ncbi.nlm.nih.gov/{}/?from_term=2020",
    "www.ncbi.nlm.nih.gov/pubmed/{}",
    "http://www.ncbi.nlm.nih.gov/pubmed/?term={}",
    "https://europepmc.org/article/MED/{}",
]
SEPARATORS = [" ", ",", ", ", ";", "\t", "\n", "\r\n\r\n", " | ", " OR ", "\xa0"]


def read(text):
    return list(read_entries(io.BytesIO(text.encode()), annotations=False))


def split(entries):
    entries = list(entries)
    pmids = [int(one.pmid) for one in entries if isinstance(one, Record)]
    return pmids, [one.text for one in entries if isinstance(one, NotAnId)]


@given(
    st.lists(
        st.tuples(
            st.integers(10_000, 40_000_000), st.sampled_from(SPELLINGS), st.sampled_from(SEPARATORS)
        ),
        min_size=1,
    )
)
def test_any_spelling_and_separator_gives_the_same_ids(items):
    text = "".join(spelling.format(pmid) + separator for pmid, spelling, separator in items)
    assert split(read(text)) == (list(dict.fromkeys(pmid for pmid, *_ in items)), [])


@pytest.mark.parametrize(
    "written",
    [
        *("PMC3040717", "pmc3040717.1", "PMCID: PMC3040717", "PMC 3040717"),
        "https://pmc.ncbi.nlm.nih.gov/articles/PMC3040717/",
        "https://www.ncbi.nlm.nih.gov/pmc/articles/PMC3040717/pdf/a.pdf",
    ],
)
def test_a_list_may_hold_pmc_ids(written):
    listed = [Record(pmid="9500320", is_stub=True), Record(pmcid="PMC3040717", is_stub=True)]
    assert read(f"9500320, {written}") == listed


@pytest.mark.parametrize(
    "other",
    [
        "PMCID: 3040717",
        "10.1038/s41467-024-46843-2",
        "doi: 10.1002/(SICI)1097-0134(199705)28:1<72::AID-PROT7>3.0.CO;2-L",
        "https://www.ncbi.nlm.nih.gov/gene/2885",
        "2.05161E+07",
        "20516115.5",
        "20516115-20516120",
        "1234567890",
        "Table 2",
    ],
)
def test_what_is_no_pmid_is_listed_back_whole(other):
    assert split(read(f"9500320, {other}\n20516115")) == ([9500320, 20516115], [other])


@pytest.mark.parametrize(
    "text",
    [
        "PMID\n9500320\n20516115\n",
        "My papers\nRows: 2\n\nPMID\n9.500320E+06\n２０５１６１１５\n",
        "Protein,PMIDs\nGRB2,9500320|20516115\n",
        "1. 9500320\n2. 20516115",
        ",pmid\n0,9500320.0\n1,20516115.0\n",
        "1\t9500320\n2\t20516115\n",
        "Year;PubMed ID\n1998;9.500.320\n2010;20516115,0\n",
        '"9,500,320"\n"20,516,115"\n',
        "[9500320, 20516115]",
        '[\n  "9500320",\n  "20516115"\n]',
        "1: A title. Lancet. 1998;351:637-41.\nPMID: 9500320.\n\n2: More. PMID:\n20516115; PMC1.",
    ],
)
def test_row_numbers_and_other_columns_are_not_taken_for_ids(text):
    assert split(read(text)) == ([9500320, 20516115], [])


def test_a_stray_separator_does_not_make_another_number_the_pmid():
    pmids, others = split(read("Note,Count,PMID\nA, b,12,9500320\nC,3,20516115"))
    assert (pmids, [text[:21] for text in others]) == ([20516115], ["Line 2 has more cells"])


def test_of_a_citation_only_the_pmid_is_taken():
    pmids, _ = split(read_pmid_list(["Lancet, 1998, vol 351, p 637 (PMID: 9500320)"]))
    assert pmids == [9500320]


def test_repeats_are_counted():
    assert read("1 2 1 PMID:2")[2:] == [Remark("Repeated PubMed IDs, taken once", 2)]


@pytest.mark.parametrize(
    "text", ["GRB2 binds SOS1 (PMID: 9500320).", "2000000 cells were lysed.", "14-3-3 binds RAF1"]
)
def test_prose_with_numbers_stays_prose(text):
    assert read(text) == [Record(abstract=text)]


@pytest.mark.parametrize("separator", [" ", " OR "])
def test_a_list_on_one_line_is_read_no_further_than_the_limit(monkeypatch, separator):
    parse = Mock(wraps=pmid_lists.parse_pmid)
    monkeypatch.setattr(pmid_lists, "parse_pmid", parse)
    monkeypatch.setattr(pmid_lists, "MOST_PMIDS", 3)
    with pytest.raises(UserError, match="may have 3 PubMed IDs"):
        next(read_pmid_list([separator.join(map(str, range(10_000, 11_000)))]))
    assert parse.call_count < 10


def test_a_list_over_the_limit_yields_nothing(monkeypatch):
    monkeypatch.setattr(pmid_lists, "MOST_PMIDS", 3)
    assert len(split(read("1 2 3 3"))[0]) == 3
    with pytest.raises(UserError, match="may have 3 PubMed IDs"):
        next(read_pmid_list(["1 2 3 4"]))


@pytest.mark.parametrize(
    "text",
    [
        "PMID\tYear\tCited by\n99000001\t2020\t14\n99000002\t2013\t20561",
        "Title,Cited by,PMID\nOne,123456,99000001\nTwo,20561,99000002",
        "PMID Year Cited by\n99000001 2020 14\n99000002 2013 20561",
        "99000001\t2020\t14\n99000002\t2013\t20561",
        "14, 99000001\n20561, 99000002",
        "99000001 (2020), 99000002 (2013)",
        "2020\n99000001\n\n2013\n99000002",
    ],
)
def test_years_and_counts_are_not_taken_for_ids(text):
    assert split(read_pmid_list(text.splitlines()))[0] == split(read(text))[0]
    assert split(read(text))[0] == [99000001, 99000002]


@pytest.mark.parametrize("text", ["PMID\n2020\n99000001", "PMID: 2020\n99000001"])
def test_a_pmid_that_looks_like_a_year_needs_a_label(text):
    assert split(read(text))[0] == [2020, 99000001]


def test_a_timeline_holds_no_ids():
    assert split(read("2023,13411\n2022,13870"))[0] == []
    with pytest.raises(UserError, match="timeline"):
        read_pmid_list(io.StringIO("Search query: cancer\nYear\tCount\n2023\t283411"))
