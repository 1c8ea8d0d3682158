"""Whole articles in JATS and BioC."""

import io
import json
import tarfile
import zipfile

import pytest

from extraction.readers import read_entries
from extraction.readers.full_text import outline
from extraction.readers.record import BadRecord, Record, Remark
from tests.articles import ABSTRACT, DOI, RESULT, TITLE, bioc, jats, short_pdf


def read(content, annotations=False):
    data = content if isinstance(content, bytes) else content.encode()
    return list(read_entries(io.BytesIO(data), annotations=annotations))


def parts(record):
    return [(s.type, s.label or s.title, record.body[s.start : s.end]) for s in record.sections]


def section(title, content):
    return f"<sec><title>{title}</title>{content}</sec>"


def cite(text):
    return f'<xref ref-type="bibr">{text}</xref>'


def test_jats_gives_typed_sections_and_only_the_paper_itself():
    figure = "<fig><label>{}</label><caption><title>{}</title><p>A blot.</p></caption></fig>".format
    body = (
        "<p>Opening.</p>"
        + section(
            "2. Results and Discussion",
            section("Binding", f"<p>It {figure('Figure 1.', 'One.')}binds.</p>"),
        )
        + '<sec sec-type="materials|methods"><title>How</title><list><list-item><p>Lysed.</p>'
        "</list-item></list></sec>" + section("Authors' contributions", "<p>All wrote.</p>")
    )
    back = (
        "<back><ack><p>Thanks.</p></ack><ref-list><ref>A binds B.</ref></ref-list></back>"
        f"<floats-group>{figure('Supplementary Figure 2', 'Two.')}<table-wrap>"
        "<label>TABLE I</label><table><tr><td>RAF1</td><td>yes</td></tr></table></table-wrap>"
        "</floats-group><sub-article><body><p>Dear editor.</p></body></sub-article>"
    )
    about = (
        '<license xlink:href="https://creativecommons.org/licenses/by-nc/4.0/"/>'
        '<abstract abstract-type="executive-summary"><p>For lay readers.</p></abstract>'
    )
    (record,) = read(jats(body, about=about, back=back))
    assert (record.title, record.abstract, record.licence) == (TITLE, ABSTRACT, "CC BY-NC 4.0")
    assert (record.pmid, record.pmcid, record.doi, record.body_format) == ("1", "PMC11", DOI, "xml")
    assert parts(record) == [
        ("introduction", "", "Opening."),
        ("results", "Binding", "It binds."),
        ("methods", "How", "Lysed."),
        ("figure", "Fig. 1", "One.\nA blot."),
        ("figure", "Fig. S2", "Two.\nA blot."),
        ("table", "Table I", "RAF1 | yes"),
    ]


@pytest.mark.parametrize(
    ("marked_up", "plain"),
    [
        (f"p53<sup>{cite(2)},{cite(3)}</sup> binds", "p53 [2,3] binds"),
        (f"TRAF6{cite('<sup>14</sup>')}, which", "TRAF6 [14], which"),
        (f"binds Ras.<sup>{cite(1)}–4</sup> Then", "binds Ras [1-4]. Then"),
        (f"Ras ({cite(1)}, {cite(5)}) and Raf {cite('[7]')}.", "Ras [1,5] and Raf [7]."),
        (f"Lee et al.<sup>{cite(9)}</sup> saw", "Lee et al. [9] saw"),
        (f"Ras ({cite('Lee et al., 2001')}; Wu, {cite(2003)})", "Ras (Lee et al., 2001; Wu, 2003)"),
        ('Ca<sup>2+</sup> and Ras<xref ref-type="fn"><sup>1</sup></xref>', "Ca2+ and Ras"),
        ("IKK&beta;&nbsp;binds", "IKKβ binds"),
    ],
)
def test_no_citation_joins_a_name(marked_up, plain):
    (record,) = read('<!DOCTYPE article SYSTEM "jats.dtd">' + jats(f"<p>{marked_up}</p>"))
    assert record.body == plain


def test_a_letter_without_headings_has_results_and_a_review_has_none():
    letter = jats(
        "<p>Known.</p><p>New (Fig. 1).</p><p>More.</p>" + section("Methods", "<p>So.</p>")
    )
    assert [part[0] for part in parts(*read(letter))] == ["introduction", "results", "methods"]
    (review,) = read(letter.replace("research-article", "review-article"))
    assert review.is_review
    assert [part[0] for part in parts(review)] == ["introduction", "methods"]


def test_replies_of_pmc_tell_what_is_withheld_or_unknown():
    reply = f'<pmc-articleset>{jats("")}<Reply error="Not available: 5"/></pmc-articleset>'
    withheld, remark, unknown = read(reply)
    assert (withheld.abstract, withheld.body, "no body" in remark.subject) == (ABSTRACT, "", True)
    assert unknown == BadRecord("PMC answered: Not available: 5")
    spaced = jats().replace("<article ", '<article xmlns="https://jats.nlm.nih.gov/ns/1.3/" ')
    assert read(f'<OAI-PMH xmlns="urn:oai"><metadata>{spaced}</metadata></OAI-PMH>') == read(jats())


def test_too_long_an_article_fails_alone(monkeypatch):
    monkeypatch.setattr(outline, "LONGEST_BODY", 50)
    long, short = read(f"<pmc-articleset>{jats('<p>Long.</p>' * 20)}{jats()}</pmc-articleset>")
    assert ("longer than 50" in long.reason, long.pmcid, short.body) == (True, "PMC11", RESULT)


def test_bioc_figures_are_counted_and_references_left_out():
    passages = [
        *[("paragraph", "Opening."), ("title_1", "RESULTS"), ("title_2", "Binding")],
        *[("paragraph", RESULT), ("title", "References"), ("ref", "A binds B.")],
        *[("fig_caption", "One. A blot."), ("fig_caption", "(B) A gel. Stained.")],
        *[("fig_caption", "Two. Cells."), ("table", "a\tb\t \tc\td")],
    ]
    assert parts(*read(json.dumps(bioc(*passages)))) == [
        ("introduction", "", "Opening."),
        ("results", "Binding", RESULT),
        ("figure", "Fig. 1", "One. A blot.\n(B) A gel. Stained."),
        ("figure", "Fig. 2", "Two. Cells."),
        ("table", "Table 1", "a | b\nc | d"),
    ]


@pytest.mark.parametrize("style", ["cells{}.", "cells ({}).", "cells.{}"])
def test_bioc_citations_are_found_without_markup_and_annotations_follow(style):
    text = (
        " ".join(f"The cells have Smad3 in {style.format(n)}" for n in range(1, 10)) + " SOS1 too."
    )
    document = bioc(("paragraph", text))
    where = [{"offset": text.index("SOS1")}]
    mark = {"text": "SOS1", "infons": {"type": "Gene"}, "locations": where}
    document["passages"][-1]["annotations"] = [mark]
    (record,) = read(json.dumps(document), annotations=True)
    assert record.body.startswith("The cells have Smad3 in cells [1]. The")
    assert [record.text[start:end] for start, end, _ in record.annotations] == ["SOS1"]


def test_of_an_articles_package_the_figures_and_supplements_are_left_out():
    links = '<p>Text.</p><graphic xlink:href="f1"/><media xlink:href="s1.pdf"/>'
    links += '<ext-link xlink:href="https://doi.org/10.1000/z"/>'
    files = {"a/a.nxml": jats(links), "a/f1.jpg": b"\xff\xd8\xff", "a/s1.pdf": b"%PDF-"}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in {**files, "manifest.xml": "<manifest/>", "z.pdf": short_pdf()}.items():
            archive.writestr(name, data)
    entries = read(content.getvalue())
    assert list(map(type, entries)) == [Record, Remark, Remark, Remark, Record]
    assert (entries[0].body, entries[-1].body) == ("Text.", RESULT)


def test_json_with_only_a_pmid_is_to_be_fetched():
    only, titled = read('{"pmid": 5}\n{"pmid": 6, "title": "A."}')
    assert (only, titled.is_stub) == (Record(pmid="5", is_stub=True), False)


@pytest.mark.parametrize(("name", "count"), [("jats", 20), ("curated", 32), ("replies", 14)])
def test_real_articles_have_whole_sections(shared, name, count):
    with tarfile.open(shared / f"data/fulltext/{name}.tar.xz") as archive:
        files = (one for one in archive if one.name.endswith("xml") and "versions" not in one.name)
        entries = [entry for one in files for entry in read(archive.extractfile(one).read())]
    articles = [one for one in entries if isinstance(one, Record) and len(one.body) > 10_000]
    assert len(articles) == count
    for article in articles:
        assert article.body == "\n".join(text for *_, text in parts(article))
        assert article.is_review or "results" in {one.type for one in article.sections}
        assert all(line == " ".join(line.split()) != "" for line in article.body.split("\n"))
