import csv
import io
import json
import re
import textwrap
from dataclasses import replace
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from extraction.errors import UserError
from extraction.readers import lines, read_entries
from extraction.readers.annotations import STRAY_ANNOTATIONS
from extraction.readers.record import Annotation, BadRecord, Record, Remark

WORD = st.text("abcXYZαβé19,;\"'|()&", min_size=1, max_size=8).map("w{}".format)
SENTENCE = st.lists(WORD, min_size=1, max_size=30).map(lambda words: " ".join(words) + ".")
NAMED = {
    "error-reply": "error reply",
    "esearch-xml": "search reply",
    "mitab": "MITAB",
    "biogrid-tab": "BioGRID",
}


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return list(read_entries(io.BytesIO(data), annotations=True))


def texts(content):
    return [(record.pmid, record.title, record.abstract) for record in read(content)]


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_real_files_give_their_known_counts_or_are_named(shared):
    folder = shared / "data/formats"
    rows = list(csv.DictReader((folder / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) > 50
    for row in (row for row in rows if row["records"] != "n/a"):
        content = (folder / row["file"]).read_bytes()
        if row["format"] in NAMED:
            with pytest.raises(UserError, match=NAMED[row["format"]]):
                read(content)
            continue
        records = [entry for entry in read(content) if isinstance(entry, Record)]
        first = next((record.pmid for record in records if record.pmid), "-")
        counts = len(records), sum(bool(record.abstract) for record in records), first
        others = re.findall("OtherAbstract_only=([0-9]+)", row["quirk"])  # not in its column
        with_abstract = sum(map(int, [row["with_abstract"], *others]))
        assert counts == (int(row["records"]), with_abstract, row["first_pmid"]), row


def test_real_retractions_and_notices_are_told_apart(shared):
    records = read((shared / "data/formats/pubmedsample18n0001.xml.gz").read_bytes())
    assert sum(record.is_retracted for record in records) == 3
    notices = [(record.retracts, record.is_retracted) for record in records if record.retracts]
    assert notices == [(("8393056",), False), (("11543891",), False)]


@given(SENTENCE, SENTENCE, st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n", "\r"]))
def test_every_format_gives_the_same_text(title, abstract, delimiter, newline):
    def wrapped(text, indent=""):
        return textwrap.fill(text, 40, subsequent_indent=indent)

    rows = [["A caption"], [], ["Title", " PubMed ID", "ABSTRACT"], [title, "7.0", abstract]]
    csv.writer(table := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    for content in (
        table.getvalue(),
        f"PMID- 7\nTI  - {wrapped(title, ' ' * 6)}\nAB  - {wrapped(abstract, ' ' * 6)}\n",
        f"TY  - JOUR\nTI  - {title}\nAB  - {wrapped(abstract)}\nC3  - PUBMED 7\nER  -\n",
        f"7|t|{title}\n7|a|{abstract}\n",
        f"1. J. 2001;1:2.\n\n{wrapped(title)}\n\nLee J.\n\n{wrapped(abstract)}\n\nPMID: 7\n",
    ):
        assert texts("\ufeff" + content.replace("\n", newline)) == [("7", title, abstract)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
def test_lines_are_the_same_in_any_encoding_and_leave_the_file_open(encoding):
    file = io.BytesIO("Plain at first\r\nSjögren’s\r\rend".encode(encoding))
    assert list(lines.read_lines(file)) == ["Plain at first\n", "Sjögren’s\n", "\n", "end"]
    assert not file.closed


def test_a_file_that_is_cut_off_within_a_letter_is_still_unicode():
    content = "pmid,abstract\n7,TGF-β binds.\n8,TGF-β".encode()[:-1]
    assert texts(content)[0] == ("7", "", "TGF-β binds.")


def test_medline_copied_from_a_web_page():
    assert texts("PMID-\xa07\nTI\xa0 -\xa0T\nAB\xa0 -\xa0A.\n") == [("7", "T", "A.")]


@pytest.mark.parametrize("order", [1, -1])
def test_ris_joined_with_medline_gives_no_blend_of_two_papers(order):
    files = ["TY  - JOUR\nTI  - T\nAB  - A.\nER  -\n", "PMID- 7\nTI  - U\nAB  - B.\n"]
    good, bad = read("\n".join(files[::order]))[::order]
    assert (good, "MEDLINE" in bad.reason) == (Record("T", "A."), True)


def test_medline_records_end_at_the_next_pmid_and_not_at_empty_lines():
    content = "PMID- 1\nTI  - One.\nAB  - First\n      \n      DNA - binding.\nPMID- 2\nTI  - Two."
    assert texts(content) == [("1", "One.", "First DNA - binding."), ("2", "Two.", "")]


def test_ris_needs_no_end_tag_and_keeps_a_second_abstract():
    content = "TY  - JOUR\nTI  - One.\nER  -\nNL  - J\nTY  - JOUR\nAB  - First.\nAB  - <i>More</i>."
    assert texts(content) == [(None, "One.", ""), (None, "", "First. More.")]


@pytest.mark.parametrize(
    ("fields", "pmid"),
    [
        ("AN  - 7\nDP  - NLM", "7"),
        ("AN  - 7\nDB  - Embase\nMedline", None),
        ("C5  - 7\nDB  - Embase", "7"),
        ("C2  - 7\nDB  - Scopus", "7"),
        ("C2  - 7\nID  - 8\nAN  - 9", None),
        ("ID  - 7\nDB  - Ovid MEDLINE(R)", "7"),
        ("UR  - https://pubmed.ncbi.nlm.nih.gov/7/", "7"),
        ("N1  - Comment in: J. 2001;1:2; PMID: 7", None),
    ],
)
def test_a_number_in_ris_is_a_pmid_only_where_the_database_says_so(fields, pmid):
    assert texts(f"TY  - JOUR\nTI  - T\n{fields}\nER  -\n") == [(pmid, "T", "")]


@pytest.mark.parametrize(
    "content",
    [
        "PMID- 1\nAB  - Half an abs",
        "TY  - JOUR\nAB  - Half an abs",
        "1. J. 2001;1.\n\nPMID: 1\n\n2. J",
    ],
)
def test_a_record_that_breaks_off_is_not_taken_for_a_whole_one(content):
    assert "breaks off" in read(content)[-1].reason


@pytest.mark.parametrize(
    ("content", "is_stub"),
    [
        ("pmid,title\n1,T", True),
        ("pmid,title,abstract\n1,T,[No abstract available]", True),
        ("pmid,title,abstract\n1,T,NA", True),
        ("pmid,title,abstract\nNA,T,", False),
        ("TY  - JOUR\nTI  - T\nC3  - PUBMED 1\n", True),
        ("PMID- 1\nTI  - T\n", False),
    ],
)
def test_only_tables_and_ris_leave_an_abstract_to_be_fetched(content, is_stub):
    assert [(record.abstract, record.is_stub) for record in read(content)] == [("", is_stub)]


@pytest.mark.parametrize(
    ("content", "is_retracted"),
    [
        ("PMID- 1\nTI  - T\nRIN - J. 2001. PMID: 2\n", True),
        ("PMID- 1\nTI  - Retraction: T\nPT  - Retraction of Publication\n", False),
        ("TY  - JOUR\nTI  - T\nN1  - Journal Article\nRetracted Publication\n", True),
        ("Title,Abstract,Document Type\nT,A,Retracted", True),
        ("Title,Abstract,Retracted\nRetracted axons regrow,A,FALSE", False),
        ("1|t|RETRACTED: T\n", True),
        ("1. J. 2001;1.\n\nT.\n\nLee J.\n\nRetraction in\n    J. 2002.\n\nA.\n\nPMID: 1\n", True),
        ('{"abstract": "A", "retracted": true}', True),
        ('{"abstract": "A", "retracted": "Yes"}', True),
        ('{"abstract": "A", "retracted": "false"}', False),
    ],
)
def test_retractions(content, is_retracted):
    assert [record.is_retracted for record in read(content)] == [is_retracted]


def test_totals_and_rows_without_a_paper_are_no_records():
    *records, remark = read("key,pmid,title\na,1,A &amp; B\nTotal,1,\nb,,")
    assert ([record.title for record in records], remark.count) == (["A & B"], 1)


def test_a_paper_is_kept_although_its_row_starts_with_total():
    abstract = " ".join(["GRB2 binds SOS1."] * 10)
    assert texts(f"fraction,abstract\ntotal,{abstract}") == [(None, "", abstract)]


def test_the_rule_of_a_markdown_table_is_no_row():
    assert texts("| PMID | Title |\n|---|:--|\n| 7 | T |\n") == [("7", "T", "")]


@pytest.mark.parametrize(
    "abstract",
    [
        "<h4>Aim</h4>A binds B.<h4>Results:</h4>It does.",
        "<jats:title>Aim</jats:title><jats:p>A binds B.</jats:p>Results:<br />It does.",
    ],
)
def test_headings_in_markup_become_section_labels(abstract):
    assert read(f"pmid,abstract\n7,{abstract}")[0].abstract == "Aim: A binds B. Results: It does."


def test_a_row_with_a_stray_separator_fails_alone():
    bad, good = read("pmid,abstract\n1,One, two.\n2,Three.")
    assert (bad.reason[:22], good.abstract) == ("Line 2 has more cells ", "Three.")


def test_tsv_that_never_quotes_keeps_its_quotation_marks():
    content = 'title\tabstract\n"Hot" spots\tA.\n"Open\tB.\n"A\ttab"\tC.\n'
    assert [record.title for record in read(content)] == ['"Hot" spots', '"Open', "A tab"]


def test_prose_that_mentions_column_names_is_no_table():
    text = "We screened the title, abstract, and full text of\nall the papers, twice, by hand."
    assert texts(text) == [(None, "", text.replace("\n", " "))]


def test_every_sheet_of_a_workbook_is_read_or_reported():
    papers = [["Abstracts"], [], [None, "PMID", "Abstract"], [None, 1, "One."], [], [None, 2.0, 5]]
    records = read(workbook([["Read me"]], papers, [[9500320], [20516115]]))
    remark = records.pop(2)
    assert [(record.pmid, record.abstract) for record in records] == [
        ("1", "One."),
        ("2", "5"),
        ("9500320", ""),
        ("20516115", ""),
    ]
    assert str(remark).endswith("no PMID or Abstract column: 1.")


def test_an_empty_sheet_does_not_hide_that_nothing_was_read():
    with pytest.raises(UserError, match="no column is headed PMID"):
        read(workbook([[9500320, "good"], [20516115, "bad"]], []))


def bioc_xml(document):
    def passage(one):
        annotations = "".join(
            '<annotation><infon key="type">Gene</infon><infon key="identifier">2885</infon>'
            '<location offset="{offset}" length="{length}"/>'.format(**mark["locations"][0])
            + f"<text>{escape(mark['text'])}</text></annotation>"
            for mark in one["annotations"]
        )
        kind = f'<infon key="type">{one["infons"]["type"]}</infon><offset>{one["offset"]}</offset>'
        return f"<passage>{kind}<text>{escape(one['text'])}</text>{annotations}</passage>"

    passages = "".join(map(passage, document["passages"]))
    return (
        f"<collection><source>PubMed</source><document><id>7</id>{passages}</document></collection>"
    )


@given(SENTENCE, SENTENCE, WORD, st.integers(0, 5))
def test_annotations_point_at_their_names(title, before, name, gap):
    abstract, start = f"{before} {name} binds.", len(title) + len(before) + 2
    expected = [
        Record(title, abstract, "7", annotations=(Annotation(start, start + len(name), "2885"),))
    ]
    line = f"7\t{start}\t{start + len(name)}\t{name}\tGene\t2885"
    assert read(f"7|t|{title}\n7|a|{abstract}\n{line}\n") == expected
    offset = len(title) + gap
    location = {"offset": offset + len(before) + 1, "length": len(name)}
    mark = {"text": name, "infons": {"type": "Gene", "identifier": "2885"}, "locations": [location]}
    passages = [
        {"infons": {"type": "title"}, "offset": 0, "text": title, "annotations": []},
        {"infons": {"type": "abstract"}, "offset": offset, "text": abstract, "annotations": [mark]},
    ]
    document = {"pmid": 7, "passages": passages}
    assert read(json.dumps({"PubTator3": [document]})) == read(bioc_xml(document)) == expected


def test_bioc_offsets_may_count_bytes():
    mark = {"text": "GRB2", "infons": {"type": "Protein"}, "locations": [{"offset": 8}]}
    document = {"id": "1", "passages": [{"offset": 0, "text": "αβ-γ GRB2", "annotations": [mark]}]}
    assert read(json.dumps(document)) == [Record("", "αβ-γ GRB2", annotations=(Annotation(6, 10),))]


def test_stray_overlapping_and_other_annotations_are_left_out():
    marks = [
        "0\t4\tGRB2\tGene\t1;2",
        "0\t3\tGRB\tGene\t1",
        "6\t10\tSOS1\tGene\t1",
        "5\t9\tSOS1\tCell",
    ]
    remark, record = read("\n7\t".join(["7|t|GRB2 SOS1", *marks]))
    assert (remark, record.annotations) == (Remark(STRAY_ANNOTATIONS), (Annotation(0, 4),))


def test_of_a_full_text_the_pmc_number_is_no_pmid():
    kinds = {"front": "T.", "abstract": "A.", "paragraph": "Body."}
    passages = [{"infons": {"type": kind}, "text": text} for kind, text in kinds.items()]
    (record,) = read(json.dumps({"id": "3040717", "passages": passages}))
    assert (record.paragraphs, record.pmid) == (["T.", "A.", "Body."], None)
    passages[0]["infons"]["article-id_pmid"] = "7"
    assert read(json.dumps({"passages": passages})) == [replace(record, pmid="7")]


KEYS = ["passages", "infons", "text", "offset", "annotations", "locations", "sentences", "id"]
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)


@given(ANY_JSON)
def test_misshapen_bioc_gives_one_record_or_one_reason(passages):
    entries = read(json.dumps({"documents": [{"passages": passages}]}))
    assert sum(isinstance(entry, Record | BadRecord) for entry in entries) == 1
