import csv
import gzip
import io
import json
import lzma
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.errors import UserError
from extraction.readers import read_records, unpacking
from extraction.readers.record import LONGEST_TEXT, BadRecord, Record

PROSE = st.text(st.characters(categories=("L", "N", "P", "S")) | st.just(" "), min_size=1)


def read(content):
    return list(read_records(io.BytesIO(content.encode() if isinstance(content, str) else content)))


def article(title, abstract):
    return (
        "<PubmedArticle><MedlineCitation><Article>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{abstract}</Abstract>"
        "</Article></MedlineCitation></PubmedArticle>"
    )


def article_set(*articles):
    return f"<PubmedArticleSet>{''.join(articles)}</PubmedArticleSet>"


def test_pubmed_files_give_their_known_counts(shared):
    folder = shared / "data/formats"
    rows = csv.DictReader((folder / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t")
    checked = 0
    for row in (row for row in rows if row["format"] == "pubmed-xml"):
        records = read((folder / row["file"]).read_bytes())
        first = records[0].pmid if records else "-"
        counts = len(records), sum(bool(record.abstract) for record in records), first
        assert counts == (int(row["records"]), int(row["with_abstract"]), row["first_pmid"]), row
        checked += 1
    assert checked > 15


def test_no_file_of_another_format_passes_for_abstracts(shared):
    folder = shared / "data/formats"
    rows = csv.DictReader((folder / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t")
    for row in (row for row in rows if row["format"] not in ("pubmed-xml", "plain-text")):
        try:
            records = read((folder / row["file"]).read_bytes())
        except UserError:
            continue
        assert all(isinstance(record, BadRecord) for record in records), row["file"]


def test_markup_and_section_labels_lose_no_text():
    sections = (
        '<AbstractText Label="AIM"><b>Ca</b><sup>2+</sup> acts.</AbstractText>'
        "<AbstractText>It <i>binds</i>.</AbstractText>"
    )
    (record,) = read(article_set(article("<i>TP53</i> again", sections)))
    assert (record.title, record.abstract) == ("TP53 again", "AIM: Ca2+ acts. It binds.")


def test_cut_off_xml_gives_its_whole_records_and_then_an_error():
    content = article_set(*[article("A title", "<AbstractText>Text.</AbstractText>")] * 3)
    records = read_records(io.BytesIO(content[:-90].encode()))
    assert [next(records).title, next(records).title] == ["A title"] * 2
    with pytest.raises(UserError, match="cut off after 2 records"):
        next(records)


def test_xml_entities_are_never_loaded(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("classified")
    doctype = f'<!DOCTYPE PubmedArticleSet [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    (record,) = read(doctype + article_set(article("T", "<AbstractText>See &x;</AbstractText>")))
    assert "classified" not in record.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress])
def test_encoding_and_compression_make_no_difference(encoding, pack):
    line = '{"Title": "Sjögren’s syndrome", "ABSTRACT": "At 37 °C, 5 µM."}\r\n\r\n'
    assert read(pack(line.encode(encoding))) == [Record("Sjögren’s syndrome", "At 37 °C, 5 µM.")]


@pytest.mark.parametrize("pmid", [1, "1", " 1 ", 1.0, "PMID: 1"])
def test_pmids_as_people_write_them(pmid):
    assert read(json.dumps({"pmid": pmid, "abstract": "Text."}))[0].pmid == "1"


def test_a_bad_line_is_named_and_the_others_are_read():
    lines = [
        '{"abstract": "One."}',
        "{oops",
        "[1]",
        '{"text": "x"}',
        '{"abstract": 5}',
        '{"pmid": "PMC1", "abstract": "x"}',
        json.dumps({"abstract": "x" * (LONGEST_TEXT + 1)}),
        '{"abstract": "Nul \\u0000 \\ud800."}',
    ]
    first, *bad, last = read("\n".join(lines))
    assert (first.abstract, last.abstract) == ("One.", "Nul    .")
    assert [record.reason[:6] for record in bad] == [f"Line {number}" for number in range(2, 8)]


def test_a_json_array_reads_like_json_lines():
    objects = [{"title": "A", "abstract": "B."}, {"title": "C", "abstract": None}]
    assert read(json.dumps(objects, indent=2)) == [Record("A", "B."), Record("C", "")]


LONG = "MDM2 binds TP53 in resting cells. The complex is then degraded by the proteasome."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A binds B.\n\nC binds D.", [("", "A binds B."), ("", "C binds D.")]),
        (f"A title\n{LONG}", [("A title", LONG)]),
        (f"A title.\n\nAbstract\n{LONG}\n\n\n{LONG}", [("A title.", LONG), ("", LONG)]),
        (LONG.replace("The complex ", "The complex\r\n"), [("", LONG)]),
        (f"Background: {LONG}\n\nResults: Yes.", [("", f"Background: {LONG} Results: Yes.")]),
    ],
)
def test_plain_text(text, expected):
    assert [(record.title, record.abstract) for record in read(text)] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "empty"),
        (b"1, 123456\n7654321", "list of PubMed IDs"),
        (b"pmid;title;abstract\n1;A;B", "table"),
        (b"<html><body>Hello</body></html>", "not PubMed's"),
        (b"%PDF-1.7\n", "PDF"),
        (bytes(range(256)) * 4, "not a text file|binary"),
        (gzip.compress(b'{"abstract": "Text."}\n' * 500)[:-20], "cut off"),
    ],
)
def test_other_content_is_named(content, message):
    with pytest.raises(UserError, match=message):
        read(content)


def test_unpacking_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_CONTENT", 10_000)
    with pytest.raises(UserError, match="holds more than"):
        read(gzip.compress(b"a" * 100_000))


@given(PROSE, PROSE)
def test_any_text_survives_json_lines_and_xml(title, abstract):
    line = json.dumps({"title": title, "abstract": abstract}, ensure_ascii=False)
    assert read(line) == [Record(title, abstract)]
    xml = article_set(article(escape(title), f"<AbstractText>{escape(abstract)}</AbstractText>"))
    assert read(xml)[0].text.split() == f"{title} {abstract}".split()


@given(st.sampled_from([b"", b"<", b'{"', b"[{", b"\x1f\x8b", b"\xfd7zXZ\0"]), st.binary())
def test_any_bytes_give_records_or_a_message(start, rest):
    try:
        outcome = read(start + rest)
    except UserError as error:
        outcome = [BadRecord(str(error))]
    assert all(isinstance(record, Record) or record.reason for record in outcome)
