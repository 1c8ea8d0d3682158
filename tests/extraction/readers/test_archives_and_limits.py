import gzip
import io
import json
import tarfile
import zipfile

import pytest
from docx import Document
from hypothesis import given
from hypothesis import strategies as st

from extraction import readers
from extraction.errors import UserError
from extraction.readers import delimited, json_records, lines, office, read_entries, unpacking
from extraction.readers.record import Record, Remark


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return list(read_entries(io.BytesIO(data), annotations=False))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        for name, data in files.items():
            (info := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return content.getvalue()


def word(text):
    (document := Document()).add_paragraph(text)
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_read_by_name_and_a_bad_file_fails_alone(pack):
    files = {
        "./c.docx": word("Third."),
        "./a.txt.gz": gzip.compress(b"First."),
        "./b.pdf": b"%PDF-1.7",
        "./d.zip": zipped({"e": b"Nested."}),
        "README.txt": b"About these files.",
        "__MACOSX/._a.txt": b"\0\5\x16\7",
        "./.DS_Store": b"\0",
    }
    remark, first, pdf, third, nested = read(pack(files))
    assert (type(remark), first.abstract, third.abstract) == (Remark, "First.", "Third.")
    assert pdf.reason.startswith("./b.pdf: The PDF is damaged")
    assert "archive within an archive" in nested.reason


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({}), "holds no file"),
        (zipped({"a.pdf": b"%PDF-1.7"}), "a.pdf: The PDF is damaged"),
        (zipped({"a": b"Text."}, zipfile.ZIP_BZIP2), "compressed unusually"),
        (zipped({"[Content_Types].xml": b"", "ppt/a": b""}), "other office file"),
        (tarred({"a": bytes(range(256)) * 999})[:-200], "damaged or cut off"),
        (word(""), "has no text"),
    ],
)
def test_archives_that_give_nothing_say_why(content, message):
    with pytest.raises(UserError, match=message):
        read(content)


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("limit", "message"), [("LARGEST_ARCHIVE", "holds more than"), ("MOST_MEMBERS", "may have")]
)
def test_an_archives_limits_hold_before_its_first_record(monkeypatch, pack, limit, message):
    monkeypatch.setattr(unpacking, limit, 50_000 if limit == "LARGEST_ARCHIVE" else 2)
    content = pack({name: gzip.compress(b"Text. " * 4000) for name in "abc"})
    with pytest.raises(UserError, match=message):
        next(read_entries(io.BytesIO(content), annotations=False))


@pytest.fixture
def small_limits(monkeypatch):
    for module, name, value in (
        (lines, "LONGEST_LINE", 60_000),
        (delimited, "LONGEST_LINE", 60_000),
        (lines, "MOST_LINES", 70_000),
        (json_records, "LARGEST_VALUE", 1000),
        (readers, "MOST_FAILURES_IN_A_ROW", 50),
        (office, "MOST_WORD_NODES", 10),
    ):
        monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: tarred({"a": data})])
@pytest.mark.parametrize(
    ("start", "repeated", "message"),
    [
        ("", "a", "Line 1 has more than"),
        ("", "\n", "No record ends within"),
        ("TY  - JOUR\n", "KW  - a\n", "No record ends within"),
        ("pmid,abstract\n1,", '"a\n",', "The row from line 2 has more than"),
        ('[{"abstract": "', "a", "A record at line 1 has more than"),
        ("[", "{},", "50 records in a row cannot be read"),
        ('[{"a": ', "[", "nested too deeply"),
    ],
)
def test_what_never_ends_is_refused(small_limits, pack, start, repeated, message):
    with pytest.raises(UserError, match=message):
        read(pack((start + repeated * 100_000).encode()))


def test_a_document_with_too_many_parts_is_refused(small_limits):
    with pytest.raises(UserError, match="Save it as plain text"):
        read(word("Text."))


def test_an_endless_row_of_a_workbook_is_refused(monkeypatch):
    monkeypatch.setattr(office, "_LARGEST_ROW", 1000)
    parts = {"[Content_Types].xml": "", "xl/workbook.xml": "", "xl/sharedStrings.xml": "a" * 2000}
    with pytest.raises(UserError, match="A row has more than"):
        read(zipped(parts))


@given(
    st.lists(st.text('ab]}," \\', max_size=40), min_size=1, max_size=20),
    st.sampled_from([None, 1]),
    st.booleans(),
)
def test_json_too_large_to_hold_gives_the_same_records(texts, indent, is_wrapped):
    objects = [{"abstract": text * 9 + "." * 1000} for text in texts * 4]
    content = json.dumps(
        {"n": 1, "data": objects, "z": [2]} if is_wrapped else objects, indent=indent
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_records, "LARGEST_VALUE", 2000)
        pieces = [content[at : at + 300] for at in range(0, len(content), 300)]
        found = list(json_records.read_json_document(pieces))
        assert found == [Record(**one) for one in objects]
        with pytest.raises(UserError, match="not valid JSON"):
            list(json_records.read_json_document([content[: content.rindex(".") + 2]]))


def test_a_collection_on_one_line_may_be_longer_than_a_line(small_limits):
    documents = [{"id": "7", "passages": [{"text": "A."}]}] * 3000
    entries = read(json.dumps({"source": "PubMed", "documents": documents}))
    assert (len(entries), set(entries)) == (3000, {Record("", "A.", "7")})
