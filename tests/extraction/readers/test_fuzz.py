"""Damaged copies of a good file in each format give storable records, or a message."""

import gzip
import io
import json
import lzma
import random
import re
import tarfile
import zipfile

import pytest
from docx import Document
from openpyxl import Workbook

from extraction.errors import UserError
from extraction.readers import read_entries
from extraction.readers.record import Deletion, Record
from tests.articles import bioc, jats

ROUNDS = 600
PASSAGE = {
    "infons": {"type": "abstract"},
    "offset": 3,
    "text": "GRB2 binds SOS1.",
    "annotations": [
        {
            "text": "GRB2",
            "infons": {"type": "Gene", "identifier": "2885"},
            "locations": [{"offset": 3, "length": 4}],
        }
    ],
}
TEXTS = {
    "PubMed XML": '<?xml version="1.0" encoding="UTF-8"?>\n<PubmedArticleSet><PubmedArticle>\n'
    "<MedlineCitation><PMID>1</PMID><Article><Journal><Title>J</Title><JournalIssue>\n"
    "<PubDate><Year>2001</Year></PubDate></JournalIssue></Journal>\n"
    '<ArticleTitle>A <i>test</i>.</ArticleTitle>\n<Abstract><AbstractText Label="AIM">\n'
    "GRB2 binds SOS1.</AbstractText></Abstract></Article>\n<CommentsCorrectionsList>"
    '<CommentsCorrections RefType="RetractionOf"><PMID>2</PMID></CommentsCorrections>'
    "</CommentsCorrectionsList>\n</MedlineCitation></PubmedArticle>\n"
    "<DeleteCitation><PMID>3</PMID></DeleteCitation></PubmedArticleSet>",
    "BioC XML": "<collection><source>PubMed</source><document><id>1</id>\n<passage>"
    '<infon key="type">abstract</infon><offset>3</offset>\n<text>GRB2 binds SOS1.</text>\n'
    '<annotation><infon key="type">Gene</infon><infon key="identifier">2885</infon>\n'
    '<location offset="3" length="4"/><text>GRB2</text></annotation>\n'
    "</passage></document></collection>",
    "BioC JSON": json.dumps({"documents": [{"id": "1", "passages": [PASSAGE]}]}, indent=0),
    "JATS": jats(),
    "BioC full text": json.dumps(bioc(), indent=0),
    "JSON Lines": '{"pmid": 1, "title": "A.", "abstract": "GRB2 binds SOS1.", "year": 2001}\n' * 2,
    "JSON array": '[{"pmid": "1", "abstract": "GRB2 binds SOS1.", "retracted": true}]',
    "MEDLINE": "PMID- 1\nDP  - 2001\nTI  - A.\nAB  - GRB2 binds\n      SOS1.\n"
    "PT  - Retraction of Publication\nROF - J. 2000. PMID: 2\n\nPMID- 3\nTI  - B.\n",
    "RIS": "TY  - JOUR\nTI  - A.\nAB  - GRB2 binds SOS1.\nC3  - PUBMED 1\nPY  - 2001\nER  -\n",
    "PubTator": "1|t|A.\n1|a|GRB2 binds SOS1.\n1\t3\t7\tGRB2\tGene\t2885\n\n2|t|B.\n",
    "abstract text": "1. J. 2001;1:2.\n\nA test.\n\nLee J.\n\nGRB2 binds SOS1.\n\nPMID: 1\n",
    "CSV": 'PMID,Title,Abstract,Year\n1,A.,"GRB2, it binds SOS1.",2001\n2,B.,,2002\n',
    "TSV": "PMID\tAbstract\n1\tGRB2 binds SOS1.\n",
    "PubMed IDs": "PMID: 1\n2.0, 3[pmid]\nhttps://pubmed.ncbi.nlm.nih.gov/4/\n5.000000E+00\n",
    "BibTeX": '@article{a,\n pmid = {1},\n abstract = "IKK$\\beta^{2}$ binds {\\"o}.",\n}\n',
    "EndNote XML": "<xml><records><record><titles><title><style face='superscript'>A</style>"
    "</title></titles>\n<abstract>GRB2 binds SOS1.</abstract></record></records></xml>",
    "labels": "A.\nPMID: 1\nAbstract: GRB2 binds SOS1.\n\nB.\nPMID: 2\nAbstract\nText.\n",
    "page": "J\n. 2001;1:2.\nA.\nAffiliations\nPMID: 1 DOI: 10.1000/a\nAbstract\nIt binds.\n",
    "no header": '1000001|A test.|"GRB2" binds SOS1.\n1000002|A test.|MDM2 binds TP53.\n',
    "plain text": "A test\nGRB2 binds SOS1.\n\nResults: MDM2 binds TP53.\n",
}
WORDS = ["", "0", "-1", "9" * 12, "9" * 5000, "1e999", "NaN", "²", "٣", "null", "[]", "{}", "true"]
MARKS = [*"\0\r\n\t\"'<>&|,;\\\ufeff\u2028", r"\ud800", r"\u0000", "&#0;", "&#xD800;", "[" * 3000]


def damaged(content, chance):
    for _ in range(chance.randint(1, 3)):
        words = list(re.finditer(rb'\d+|"\w*"' if chance.random() < 0.5 else rb"\w+", content))
        start = chance.randint(0, len(content))
        end, new = start + chance.choice([0, 1, 8, 40]), b""
        match chance.randrange(6):
            case 0 | 1 if words:
                (start, end), new = chance.choice(words).span(), chance.choice(WORDS).encode()
            case 2:
                end, new = start, chance.choice(MARKS).encode()
            case 3:
                new = chance.randbytes(chance.randint(1, 3))
            case 4:
                new = content[chance.randint(0, start) : end]
            case _ if chance.random() < 0.3:
                end = len(content)
        content = content[:start] + new + content[end:]
    return content


def records_in(content):
    records = []
    try:
        for entry in read_entries(io.BytesIO(content), annotations=True):
            if isinstance(entry, Deletion):
                assert 0 < entry.pmid < 2**31
                continue
            for text in (value for value in vars(entry).values() if isinstance(value, str)):
                assert b"\0" not in text.encode()
            records += [entry] if isinstance(entry, Record) else []
    except UserError:
        pass
    except Exception as error:
        error.add_note(f"The file: {content[:2000]!r}")
        raise
    for record in records:
        assert all(0 < int(pmid) < 2**31 for pmid in (record.pmid or 1, *record.retracts))
        assert record.body == "\n".join(record.body[s.start : s.end] for s in record.sections)
        for start, end, _ in record.annotations:
            assert 0 <= start < end <= len(record.text)
            assert record.text[start:end].strip()
    return records


def zipped(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("a"), text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def tarred(text):
    (info := tarfile.TarInfo("a")).size = len(text)
    return info.tobuf() + text.encode() + bytes(-len(text) % 512)


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)


def workbook():
    book = Workbook()
    for row in (["PMID", "Abstract", "Year"], [1, "GRB2 binds SOS1.", 2001]):
        book.active.append(row)
    return book


def document():
    (written := Document()).add_paragraph("GRB2 binds SOS1.")
    return written


@pytest.mark.parametrize("name", TEXTS)
def test_damaged_text(name, chance):
    assert records_in(TEXTS[name].encode())
    for _ in range(ROUNDS):
        records_in(damaged(TEXTS[name].encode(), chance))


@pytest.mark.parametrize(
    "pack",
    [
        lambda text: gzip.compress(text.encode(), mtime=0),
        lambda text: lzma.compress(text.encode(), preset=0),
        lambda text: text.encode("utf-16"),
        zipped,
        tarred,
    ],
    ids=["gzip", "xz", "UTF-16", "ZIP", "tar"],
)
def test_damaged_packing(pack, chance):
    files = [pack(text) for text in TEXTS.values()]
    assert all(map(records_in, files))
    for _ in range(ROUNDS):
        records_in(damaged(chance.choice(files), chance))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("make", "main", "rounds"),
    [(workbook, "xl/worksheets/sheet1.xml", 200), (document, "word/document.xml", 30)],
)
def test_damaged_office_files(make, main, rounds, chance):
    make().save(whole := io.BytesIO())
    assert records_in(whole.getvalue())
    good = zipfile.ZipFile(whole)
    for _ in range(rounds):
        records_in(damaged(whole.getvalue(), chance))
        victim = chance.choice([*good.namelist(), *[main] * 5])
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name in good.namelist():
                content = good.read(name)
                archive.writestr(name, damaged(content, chance) if name == victim else content)
        records_in(file.getvalue())
