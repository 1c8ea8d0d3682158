import gzip
import io
import json
import lzma
import textwrap
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.errors import UserError
from extraction.readers import read_records, unpacking, xml_elements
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


@given(st.integers(0, 600), st.sampled_from([None, " & ", " & x;", "&alpha;", "<", "<i>"]))
def test_damaged_xml_never_gives_part_of_a_record(at, damage):
    content = article_set(*[article("A title", "<AbstractText>Some text.</AbstractText>")] * 4)
    content = content[: at + 20] + (damage + content[at + 20 :] if damage else "")
    records = []
    with pytest.raises(UserError, match="damaged or cut off"):
        records.extend(read_records(io.BytesIO(content.encode())))
    assert set(records) <= {Record("A title", "Some text.", is_from_pubmed=True)}


def test_xml_may_start_with_a_mark_and_an_empty_line():
    content = '\ufeff\r\n<?xml version="1.0"?>' + article_set(article("T", ""))
    assert read(content) == [Record("T", is_from_pubmed=True)]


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
        '{"name": "x"}',
        '{"abstract": 5}',
        '{"pmid": "PMC1", "abstract": "x"}',
        json.dumps({"abstract": "x" * (LONGEST_TEXT + 1)}),
        '{"abstract": "Nul \\u0000 \\ud800."}',
    ]
    first, *bad, last = read("\n".join(lines))
    assert (first.abstract, last.abstract) == ("One.", "Nul    .")
    assert [record.reason[:6] for record in bad] == [f"Line {number}" for number in range(2, 8)]


@pytest.mark.parametrize("frame", ["{}", "```json\n{}\n```", "// Papers\n\n{}"])
@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_json_array_reads_like_json_lines(frame, missing):
    objects = [{"title": "A", "abstract": "B."}, {"title": "C", "abstract": missing}]
    assert read(frame.format(json.dumps(objects, indent=2))) == [Record("A", "B."), Record("C", "")]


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


@pytest.mark.parametrize("title", ["", "A title about as long as a line", "Why? " * 9 + "So"])
def test_a_title_above_wrapped_text(title):
    abstract = " ".join(["The cells show that Ras binds Raf in most of them."] * 8)
    assert read(f"{title}\n{textwrap.fill(abstract, 40)}") == [Record(title, abstract)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "empty"),
        (b"id;name;size\n1;A;B", "no column is headed PMID or Abstract"),
        (b"1\tA title\tSome text.", "no column is headed PMID or Abstract"),
        (b"GeneID,Paper\n10818,9500320\n2885,20516115", "no column is headed PMID or Abstract"),
        (b"pmid,abstract,Abstract\n1,A,B", "Two columns are headed 'abstract'"),
        (b"This XML file has no style.\n<PubmedArticleSet>", "XML with other text before it"),
        (b"<!doctype html>\n<html lang=en>", "a web page"),
        (
            b'pmid,abstract\n1,"Cut o',
            "cut off, or has a stray quotation mark, in the row from line 2",
        ),
        (b"PK\x03\x04 and no more", "damaged or cut off"),
        (b'{"error": "limit", "api-key": "secret"}', "^This is an error reply from NCBI[^:]*$"),
        (b"<html><body>Hello</body></html>", "a web page"),
        (b"<rss><channel/></rss>", "not PubMed's"),
        (b"%PDF-1.7\n", "PDF"),
        (bytes(range(256)) * 4, "not a text file|binary"),
        (gzip.compress(b'{"abstract": "Text."}\n' * 500)[:-20], "cut off"),
    ],
)
def test_other_content_is_named(content, message):
    with pytest.raises(UserError, match=message):
        read(content)


def test_one_endless_xml_record_is_refused(monkeypatch):
    monkeypatch.setattr(xml_elements, "LARGEST_ELEMENT", 100_000)
    with pytest.raises(UserError, match="Record 1 is over"):
        read(article_set("<a/>" * 100_000))


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_an_overlong_paragraph_fails_alone(separator):
    bad, good = read(f"a{separator}" * 2 * LONGEST_TEXT + f"\n\n{LONG}")
    assert ("longer than" in bad.reason, good.abstract) == (True, LONG)


def test_a_file_over_the_limit_is_refused_before_its_first_record(monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_TEXT", 10_000)
    with pytest.raises(UserError, match="holds more than"):
        next(read_records(io.BytesIO(gzip.compress(b'{"abstract": "Text."}\n' * 5000))))


@given(PROSE, PROSE)
def test_any_text_survives_json_lines_and_xml(title, abstract):
    line = json.dumps({"title": title, "abstract": abstract}, ensure_ascii=False)
    assert read(line) == [Record(title, abstract)]
    xml = article_set(article(escape(title), f"<AbstractText>{escape(abstract)}</AbstractText>"))
    assert read(xml)[0].text.split() == f"{title} {abstract}".split()


STARTS = [b"", b"<", b'{"', b"[{", b"\x1f\x8b", b"\xfd7zXZ\0", b"PK\x03\x04", b"PMID- 1\n"]
STARTS += [b"TY  - JOUR\n", b"1|t|", b"pmid,abstract\n", b"1. J. 2000;1.\n\nPMID: 1\n", b"1 2 "]


@given(st.sampled_from(STARTS), st.binary() | st.text().map(str.encode))
def test_any_bytes_give_records_or_a_message(start, rest):
    try:
        outcome = read(start + rest)
    except UserError as error:
        outcome = [BadRecord(str(error))]
    assert all(isinstance(record, Record) or record.reason for record in outcome)
