import io
import random
import subprocess
import sys
import tarfile

import pytest

from benchmarks.full_texts import runs_in_common
from extraction.errors import UserError
from extraction.readers import read_records
from extraction.readers.pdf import pages
from tests.articles import ABSTRACT, DOI, RESULT, TITLE, front, heading, line, lines, pdf, short_pdf

FILLER = "The cells were then grown for {} more days and they looked much as before."


def read(content):
    (record,) = read_records(io.BytesIO(content))
    return record


def parts(record):
    return [(s.type, s.label or s.title, record.body[s.start : s.end]) for s in record.sections]


def test_columns_are_read_in_order_without_what_surrounds_them():
    one, two, three = (
        " ".join(FILLER.format(word * n) for n in (1, 2, 3)) for word in ("one", "two", "six")
    )
    first = [
        *front(),
        heading("Introduction", 50, 200),
        *lines(f"{one} It goes on in", 50, 216),
        *lines(f"the next column. {two} It also goes on", 320, 200),
        line(f"DOI: {DOI}", 50, 740, 7),
    ]
    second = [
        *lines(
            "Figure 1. A blot of the cells, which shows the same thing again.", 50, 200, 200, size=8
        ),
        line("GRB2", 100, 150, 7, "Helvetica-Bold"),
        *lines("on the next page.", 50, 240),
        heading("RESULTS", 50, 270),
        *lines(three, 50, 286),
        heading("References", 320, 240),
        *lines("1. Lee, A. (2001) RAF1 binds MAP2K1 in all of the cells. Cell 1, 2-3.", 320, 256),
    ]
    for number, page in enumerate((first, second), 1):
        page += [line("Lee et al. on the adaptor", 50, 40), line(str(number), 300, 770)]
        page.append("BT /Times-Roman 10 Tf 0 1 -1 0 600 300 Tm (Downloaded by a library.) Tj ET")
        random.Random(1).shuffle(page)
    record = read(pdf(first, second))
    assert (record.title, record.abstract, record.doi) == (TITLE, ABSTRACT, DOI)
    opening = f"{one} It goes on in the next column. {two} It also goes on on the next page."
    assert [(kind, name, " ".join(text.split())) for kind, name, text in parts(record)] == [
        ("introduction", "Introduction", opening),
        ("results", "RESULTS", three),
        ("figure", "Fig. 1", "A blot of the cells, which shows the same thing again."),
    ]


def test_a_manuscript_loses_its_line_numbers_and_keeps_its_legends():
    text = " ".join(map(FILLER.format, range(10, 14)))
    page = [*front(), heading("Results", 50, 200), *lines(text, 50, 224, 90, 24)]
    page += [heading("Figure legends", 50, 340), *lines(f"Figure 1. {text}", 50, 364, 90, 24)]
    page += [line(str(n), 28, 200 + 24 * n) for n in range(12)]
    assert parts(read(pdf(page))) == [("results", "Results", text), ("figure", "Fig. 1", text)]


def test_broken_words_are_joined_and_names_keep_their_hyphens():
    broken = (
        "We found that the kinase can phos-\nphorylate the proteins named Bcl-\n2 and the NF-\n"
        "kB subunit in a dose-\ndependent way, in both pre-\nand post-mitotic cells with a co-\n"
        "factor. That co-factor is dependent on the dose."
    )
    assert read(short_pdf(broken)).body == (
        "We found that the kinase can phosphorylate the proteins named Bcl-2 and the NF-kB subunit"
        " in a dose-dependent way, in both pre- and post-mitotic cells with a co-factor."
        " That co-factor is dependent on the dose."
    )


def test_raised_citations_stand_apart_and_greek_stays_greek():
    text = "\n".join(
        f"It was shown to bind p53^{n},12^ in 10^6^ cells with Ca^2+^." for n in range(1, 9)
    )
    assert read(short_pdf(text)).body.startswith(
        "It was shown to bind p53 [1,12] in 10(6) cells with Ca2+."
    )
    greek = line("It is known to bind NF-", 50, 216).replace("ET", "/Symbol 10 Tf (k) Tj ")
    page = [*front(), heading("Results", 50, 200), f"{greek}/Times-Roman 10 Tf (B in cells.) Tj ET"]
    assert read(pdf(page)).body == "It is known to bind NF-κB in cells."


def test_a_page_that_is_stored_on_its_side_is_read():
    page = ["0 1 -1 0 792 0 cm", *front(), heading("Results", 50, 200), *lines(RESULT, 50, 216)]
    assert read(pdf(page, page_keys="/MediaBox[0 0 792 612]/Rotate 90")).body == RESULT


IMAGE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf([IMAGE]), "scanned"),
        (pdf(*[[IMAGE, line("Downloaded by a library", 50, 770)]] * 3), "scanned"),
        (pdf(front(), trailer=LOCK), "encrypted"),
        (short_pdf()[:300], "damaged or cut off"),
        (pdf(*[[]] * (pages.MOST_PAGES + 1)), "may have 300 pages"),
    ],
)
def test_a_pdf_that_cannot_be_read_says_why(content, message):
    with pytest.raises(UserError, match=message):
        read(content)


@pytest.mark.parametrize("limit", ["LARGEST_PDF", "MOST_LETTERS"])
def test_too_large_a_pdf_is_refused(monkeypatch, limit):
    monkeypatch.setattr(pages, limit, 50)
    with pytest.raises(UserError, match="A PDF may have"):
        read(short_pdf())


@pytest.mark.parametrize(
    ("program", "seconds", "message"),
    [("import os; os.kill(os.getpid(), 9)", 60, "damaged"), ("while True: pass", 0.1, "given up")],
)
def test_a_crash_or_a_stall_ends_only_the_other_process(monkeypatch, program, seconds, message):
    run = subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda _, **how: run([sys.executable, "-c", program], **how)
    )
    monkeypatch.setattr(pages, "SECONDS", seconds)
    with pytest.raises(UserError, match=message):
        read(short_pdf())


def test_any_layout_gives_a_record_or_a_message(monkeypatch):
    chance = random.Random(0)
    texts = [
        "Abstract",
        "Results",
        "References",
        "Figure 1. A",
        "12",
        "a-",
        "-",
        RESULT,
        FILLER,
        " ",
    ]

    def any_line():
        runs = [[chance.choice(texts), chance.random() < 0.2] for _ in range(chance.randint(1, 2))]
        left, size = chance.choice([-9, 50, 60, 320]), chance.choice([0.1, 8, 10, 10, 18])
        return [
            runs,
            left,
            left + chance.choice([0, 40, 250]),
            12 * chance.randrange(20),
            size,
            chance.choice("ab"),
            chance.random() < 0.2,
        ]

    def any_pages(_):
        found = (
            [any_line() for _ in range(chance.randrange(30))] for _ in range(chance.randint(0, 3))
        )
        return {
            "pages": [{"height": 240, "has_image": False, "lines": one} for one in found],
            "subject": "",
        }

    monkeypatch.setattr(pages, "_found_in", any_pages)
    bodies = 0
    for _ in range(400):
        try:
            record = read(b"%PDF-")
        except UserError:
            continue
        assert record.body == "\n".join(text for *_, text in parts(record))
        bodies += bool(record.body)
    assert bodies > 100


def test_real_pdfs_say_what_their_xml_says(shared):
    with tarfile.open(shared / "data/fulltext/pdf.tar.xz") as archive:
        files = {one.name[4:]: archive.extractfile(one).read() for one in archive if one.isfile()}
    for name in ("PMC4632522", "plos-biol-1000441"):
        printed, marked_up = read(files[f"{name}.pdf"]), read(files[f"{name}.jats.xml"])
        assert (printed.title, printed.doi) == (marked_up.title, marked_up.doi)
        assert min(runs_in_common(printed.body, marked_up.body)) > 0.9
    assert "factor α (TNFα) strongly" in read(files["jbc-11448946.pdf"]).abstract
