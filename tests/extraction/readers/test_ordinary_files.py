"""Files as people really have them: each gives its papers, whole and under their own PMIDs."""

import io
import json
from functools import reduce
from zipfile import ZipFile

import pytest
from docx import Document
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.xml.constants import SHEET_MAIN_NS

from extraction.errors import UserError
from extraction.readers import read_entries
from extraction.readers.asides import Asides
from extraction.readers.markup import without_markup
from extraction.readers.record import Record
from extraction.text.decoding import checked_encoding

PAPERS = [
    ("99000001", "Adaptors at the membrane.", "GRB2 binds SOS1 in resting cells. It then leaves."),
    ("99000002", "Control of p53.", "MDM2 binds TP53, and holds it. Damage frees it again."),
    ("99000003", "Death at the mitochondrion.", "BAX binds BCL2. The pore stays shut for a day."),
]
LONG = "We show here that the adaptor GRB2 binds SOS1 in resting cells. " * 3


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return list(read_entries(io.BytesIO(data), annotations=False, **options))


def texts(content):
    return [(record.pmid, record.title, record.abstract) for record in read(content)]


def written(layout, between="\n"):
    return between.join(layout.format(*paper) for paper in PAPERS) + "\n"


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


@given(
    st.lists(st.permutations(["TY", "DB", "AN", "TI", "AB"]), min_size=3, max_size=3),
    st.lists(st.booleans(), min_size=3, max_size=3),
    st.sampled_from(["ER  - \n\n", "ER  - \n", "ER  - \nNL  - J\n\n2.\n"]),
)
def test_ris_fields_may_come_in_any_order_and_without_ty(orders, has_types, end):
    content = ""
    for (pmid, title, abstract), tags, has_type in zip(PAPERS, orders, has_types, strict=True):
        values = {"TY": "JOUR", "DB": "PubMed", "AN": pmid, "TI": title, "AB": abstract}
        content += "".join(f"{tag}  - {values[tag]}\n" for tag in tags if has_type or tag != "TY")
        content += end
    assert texts(content) == PAPERS


@given(st.permutations(["TY  - JOUR", "DB  - PubMed", "AN  - {0}", "TI  - {1}", "AB  - {2}"]))
def test_ris_without_er_keeps_each_pmid_with_its_text(fields):
    for between in ("\n", "\n\n"):
        assert texts(written("\n".join(fields), between)) == PAPERS


def test_a_ris_record_with_two_pmids_is_not_guessed_at():
    (bad,) = read("TY  - JOUR\nDB  - PubMed\nAN  - 1\nAB  - A.\nAN  - 2\nAB  - B.\nER  -\n")
    assert "several PubMed IDs" in bad.reason


@pytest.mark.parametrize(
    ("layout", "between"),
    [
        ("{0}\t{1}\t{2}", "\n"),
        ("{0} | {1} | {2}", "\n\n"),
        ('{0},"{1}","{2}"', "\n"),
        ("PMID: {0}\nTitle: {1}\nAbstract: {2}", "\n"),
        ("PMID: {0}\n\nTITLE:\n{1}\n\nABSTRACT:\n{2}", "\n\n------\n\n"),
        (
            "Title: {1}\nAuthors: Lee J, Kim S.\nAbstract: {2}\nKeywords: a; b\nPubMed ID: {0}",
            "\n\n",
        ),
        ("**PMID:** {0}\n**Title:** {1}\n**Abstract:** {2}", "\n\n"),
        ("PMID: {0}\n{1}\nAbstract: {2}", "\n\n"),
        ("PMID: {0}\nTitle: {1}\n{2}", "\n\n"),
        ("{1}\nPMID: {0}\nAbstract: {2}", "\n\n"),
        ("PMID: {0}\n\n{1}\n\n{2}", "\n\n"),
        ("{0}\n{1}\n{2}", "\n\n"),
        ("{1}\n{2}\nPMID: {0}", "\n\n"),
        ("{1}\n\n{2}\n\nPMID: {0}", "\n\n"),
        ("{1}\nPMID: {0}\nAbstract\n{2}", "\n\n"),
        ('{{"PubMed ID": {0}, "article_title": "{1}", "text": "{2}"}}', "\n"),
        ('{{\n "title": "{1}",\n "abstract": "{2}",\n "externalIds": {{"PubMed": {0}}}\n}}', "\n"),
        ('@Article{{a, Title = "{1}", ABSTRACT = {{{2}}},\n note = {{PMID: {0}}}}}', "\n"),
        ("@misc(a, title={{{1}}}, abstract={{{2}}}, eprint={0}, eprinttype={{pubmed}})", " "),
        ("\x01TY  - JOUR\nTI  - {1}\nAB  - {2}\x02\nC3  - PUBMED {0}\nER  -\n\x1a", "\n"),
    ],
)
def test_layouts(layout, between):
    assert texts(written(layout, between)) == PAPERS


@pytest.mark.parametrize("layout", ["{0}|{2}", "{0}\t{2}", "{0} {2}", "PMID: {0}, {2}"])
def test_a_pmid_and_its_abstract_on_each_line(layout):
    assert texts(written(layout)) == [(pmid, "", abstract) for pmid, _, abstract in PAPERS]


def test_a_first_row_without_its_pmid_is_no_caption():
    content = "My papers\n" + written("{0}|{1}|{2}").removeprefix("99000001")
    assert texts(content) == [(None, *PAPERS[0][1:]), *PAPERS[1:]]


def test_a_pmid_and_its_title_are_left_to_be_fetched():
    assert [(one.title, one.is_stub) for one in read(written("{0}\t{1}"))] == [
        (title, True) for _, title, _ in PAPERS
    ]


@pytest.mark.parametrize("layout", ["{0}|{1}|Lee J, Kim S.", "{0}|GRB2|{2}", "{0}|2020|{1}|{2}"])
def test_other_columns_without_headings_are_not_guessed_at(layout):
    with pytest.raises(UserError, match="no column is headed"):
        read(written(layout))


def test_one_abstract_a_line():
    assert texts(written("{2}")) == [(None, "", abstract) for *_, abstract in PAPERS]
    assert texts(written("{1}\n{2}")) == [(None, *paper[1:]) for paper in PAPERS]
    title, abstract = "A kinase. Its subtitle.", (LONG * 4).strip()
    assert texts(f"{title}\n{abstract}\n" * 3) == [(None, title, abstract)] * 3


@pytest.mark.parametrize("lines", ["A title\n{0}\n{0}", "Background: {0}\nResults: {0}"])
def test_the_paragraphs_of_one_abstract_stay_together(lines):
    assert len(read(lines.format(LONG))) == 1


def test_a_labelled_abstract_keeps_its_paragraphs():
    content = "My papers\n\n" + written(
        "PMID: {0}\nTitle: {1}\nAbstract: {2}\n\nResults: Yes.", "\n\n"
    )
    assert texts(content) == [(*rest, f"{abstract} Results: Yes.") for *rest, abstract in PAPERS]


def test_a_block_without_a_pmid_does_not_take_its_neighbours():
    content = written("PMID: {0}\nTitle: {1}\nAbstract: {2}", "\n\n")
    for pmid, *_ in PAPERS:
        found = texts(content.replace(f"PMID: {pmid}\n", ""))
        assert found == [(None if one == pmid else one, *rest) for one, *rest in PAPERS]


PAGE = """Skip to main page content
Review J Test
. 2020 Sep 3;21(9):e1. doi: 10.1000/test.{0}. Epub 2020 Aug 5.
{1}
Jo Lee 1, Su Kim 2
Affiliations Expand
PMID: {0} PMCID: PMC1 DOI: 10.1000/test.{0}
Free PMC article
Erratum in
Correction: Something.
Lee J.
J Test. 2021;22:e2.
PMID: 88000001
No abstract available.
Abstract
{2}

Keywords: adaptor; signalling.
Copyright © 2020 Someone.
PubMed Disclaimer
Similar articles
JAK2 binds STAT3.
Kim S.
J Other. 2019 Jan;1(2):3. doi: 10.1000/other.
PMID: 88000002
MeSH terms
Mice / genetics*"""


@pytest.mark.parametrize(
    "page",
    [PAGE, PAGE.replace("J Test\n.", "J Test."), "{1}" + PAGE.split("{1}")[1].split("\nKeyw")[0]],
    ids=["whole", "citation on one line", "from the title to the abstract"],
)
def test_pages_copied_from_pubmed(page):
    assert texts(written(page)) == PAPERS


def test_a_copied_page_tells_what_kind_of_paper_it_is():
    (record,) = read(PAGE.replace("Erratum in", "Retraction in").format(*PAPERS[0]))
    assert (record.is_retracted, record.year, record.mesh) == (True, 2020, ("Mice",))
    assert record.doi == "10.1000/test.99000001"


def test_europe_pmcs_reply():
    result = {
        "pmid": "7",
        "title": "T",
        "abstractText": "<h4>Aim</h4>MDM2 binds p53<sup>2</sup>.",
        "journalInfo": {"journal": {"title": "J"}},
        "pubTypeList": {"pubType": ["Journal Article", "Retracted Publication"]},
        "meshHeadingList": {"meshHeading": [{"descriptorName": "Mice"}]},
    }
    assert read(json.dumps({"hitCount": 1, "resultList": {"result": [result]}})) == [
        Record("T", "Aim: MDM2 binds p53(2).", "7", "J", is_retracted=True, mesh=("Mice",))
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"Title,Year,Body\nT,2020,{LONG}",
        f"PMID,Title,Body\n7,T,{LONG}",
        f"PMID,Body\n7,{LONG}",
        json.dumps({"pmid": 7, "title": "T", "Body": LONG}),
        json.dumps({"Body": LONG}),
        f"PMID: 7\nTitle: T\nBody: {LONG}",
    ],
)
def test_a_long_text_under_an_unknown_heading_gets_a_message(content):
    assert "under 'Body'" in str(read(content)[0])


def test_authors_are_no_long_text():
    assert len(read(f'PMID,Title,Authors,Names\n7,T,"{LONG}","{"Lee J, " * 50}"')) == 1


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("p53<sup>2,3</sup> and MYC<sup>1</sup>", "p53(2,3) and MYC(1)"),
        ("IL-1β<sup>4</sup> and 10<sup>5</sup> cells", "IL-1β(4) and 10(5) cells"),
        ("It binds.<sup>4-6</sup> Then", "It binds(4-6). Then"),
        ("SCF<sup>FBXW7</sup> and CRL4<sup>CRBN</sup>", "SCF FBXW7 and CRL4 CRBN"),
        ("p27<sup>Kip1</sup> and gp91<sup>phox</sup>", "p27Kip1 and gp91phox"),
        ("p53<sup>WT</sup> and IDH1<sup>mut</sup>", "p53(WT) and IDH1(mut)"),
        (
            "Ca<sup>2+</sup>, <sup>13</sup>C, m<sup>6</sup>A, Ser<sup>9</sup>",
            "Ca2+, 13C, m6A, Ser9",
        ),
        ("Trp53<sup>-/-</sup>, M<sup>pro</sup>, IP<sub>3</sub>", "Trp53-/-, Mpro, IP3"),
    ],
)
def test_superscripts(marked, plain):
    title = f"<ArticleTitle>{marked}</ArticleTitle>"
    xml = f"<MedlineCitation><Article>{title}</Article></MedlineCitation>"
    assert read(xml)[0].title == without_markup(marked) == plain


@given(st.lists(st.tuples(st.text("ap5 .,-S", max_size=5), st.booleans())))
def test_superscripts_lose_no_letter(runs):
    marked = "".join(f"<sup>{text}</sup>" if is_raised else text for text, is_raised in runs)
    letters = "".join(filter(str.isalnum, "".join(text for text, _ in runs)))
    assert "".join(filter(str.isalnum, without_markup(marked))) == letters


def test_a_superscript_in_a_workbook():
    (book := Workbook()).active.append(["PMID", "Abstract"])
    book.active.append([7, "Text"])
    raised = '<r><t>MDM2 binds p53</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r>'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    as_in_excel = {
        '"inlineStr"><is><t>Text</t></is>': '"s"><v>0</v>',
        "</Types>": f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>',
    }
    plain = ZipFile(io.BytesIO(saved(book)))
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "xl/sharedStrings.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{raised}</si></sst>'
        )
        for name in set(plain.namelist()) - {"xl/sharedStrings.xml"}:
            part = plain.read(name).decode()
            archive.writestr(name, reduce(lambda a, b: a.replace(*b), as_in_excel.items(), part))
    assert texts(file.getvalue()) == [("7", "", "MDM2 binds p53(2)")]


@pytest.mark.parametrize(
    ("fields", "abstract"),
    [
        ("OAB - Es bindet.\nOABL- ger\nOAB - Publisher: It binds.\nOABL- eng", "It binds."),
        ("AB  - Main.\nOAB - For laymen.\nOABL- eng", "Main."),
        ("OAB - Publisher: Abstract available from the publisher.", ""),
    ],
)
def test_another_abstract_is_read_if_it_is_the_only_one_in_english(fields, abstract):
    assert texts(f"PMID- 1\n{fields}\n") == [("1", "", abstract)]


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"IKK$\beta$, I\textkappa{}B{$\upalpha$} and {NF}-{\textkappa}B", "IKKβ, IκBα and NF-κB"),
        (r"In 50% of R&D, 5\% cost $5 or ~$6 a_b", "In 50% of R&D, 5% cost $5 or ~$6 a_b"),
        (r"Sj{\"o}gren's \emph{in vivo} p {\textless} 1--2", "Sjögren's in vivo p < 1–2"),
        (r"p53$^{2,3}$, Ca\textsuperscript{2+}, IP$_3$, H$_{2}$O", "p53(2,3), Ca2+, IP3, H2O"),
        (r"{\textless}i{\textgreater}TP53{\textless}/i{\textgreater}", "TP53"),
    ],
)
def test_latex(latex, plain):
    assert read(f"@article{{a, abstract = {{{latex}}}}}")[0].abstract == plain


def test_a_damaged_bibtex_entry_fails_alone():
    content = "@string{j = {Cell}}\n@article{a, title = {Open,\n@article{a, title={T}, journal=j}"
    bad, good = read(content)
    assert ("line 2" in bad.reason, good) == (True, Record("T", journal="Cell"))


def test_endnote_xml():
    record = """<record><titles><title><style face="normal">{1}</style></title></titles>
        <accession-num><style>{0}</style></accession-num><abstract><style>{2}\x0b</style></abstract>
        <notes>Journal Article&#xD;Retracted Publication</notes>
        <remote-database-provider><style>NLM</style></remote-database-provider></record>"""
    content = f"<xml><records>{written(record)}</records></xml>"
    assert (texts(content), read(content)[0].is_retracted) == (PAPERS, True)
    raised = content.replace("p53.", 'p53</style><style face="superscript">2</style><style>.')
    assert texts(raised.replace("NLM", "Other"))[1][:2] == (None, "Control of p53(2).")


@pytest.mark.parametrize("way", ["headings", "bold", "paragraphs", "empty paragraphs"])
def test_a_word_document(way):
    document = Document()
    for _, title, abstract in PAPERS:
        heading = document.add_paragraph(style="Heading 2" if way == "headings" else None)
        heading.add_run(title).bold = way == "bold"
        document.add_paragraph(abstract)
        if way == "empty paragraphs":
            document.add_paragraph()
    assert texts(saved(document)) == [(None, *paper[1:]) for paper in PAPERS]


def test_tables_and_labels_in_a_word_document():
    tabled, labelled = Document(), Document()
    tabled.add_paragraph("Table 1. Papers")
    table = tabled.add_table(0, 3)
    for row in [("PMID", "Title", "Abstract"), *PAPERS]:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    for line in written("PMID: {0}\nTitle: {1}\nAbstract: {2}").splitlines():
        labelled.add_paragraph(line)
    assert texts(saved(tabled)) == texts(saved(labelled)) == PAPERS


def test_words_symbols_superscripts_and_tracked_changes():
    document = Document()
    paragraph = """<p xmlns="{0}" xmlns:w="{0}">
        <r><t>IKK</t><sym w:font="Symbol" w:char="F062"/></r>
        <del><r><delText> never</delText></r></del>
        <ins><r><t xml:space="preserve"> binds I</t></r></ins>
        <r><rPr><rFonts w:ascii="Symbol"/></rPr><t>k</t></r><r><t>B</t></r>
        <r><rPr><vertAlign w:val="superscript"/></rPr><t>1,2</t></r></p>"""
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document.element.body.insert(0, parse_xml(paragraph.format(namespace)))
    assert texts(saved(document)) == [(None, "", "IKKβ binds IκB(1,2)")]


@pytest.mark.parametrize("encoding", ["gbk", "cp932", "cp949", "cp950", "cp1253"])
def test_text_that_is_not_unicode_says_how_it_was_read(encoding):
    content = "PMID,Abstract\n7,IKKβ binds NEMO.\n".encode(encoding)
    first, second = Asides(), Asides()
    (garbled,) = first.sift(read(content))
    (right,) = second.sift(read(content, encoding=encoding))
    assert first.doubtful_words == garbled.abstract.split()[:1]
    assert "read as Western (Windows-1252). This affects IKK" in first.how_it_was_read
    assert (right.abstract, second.doubtful_words) == ("IKKβ binds NEMO.", ["IKKβ"])


def test_unicode_is_never_read_in_the_chosen_encoding():
    assert read("IKKβ binds NEMO.", encoding="gbk") == [Record(abstract="IKKβ binds NEMO.")]


@pytest.mark.parametrize("name", ["chinese simplified", "zlib", "rot13", "utf-16", "", "a\0"])
def test_only_encodings_of_such_text_can_be_chosen(name):
    with pytest.raises(UserError, match="Try cp1252, gbk"):
        checked_encoding(name)
