import csv
import gzip
import io
import zipfile
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.template.loader import render_to_string
from hypothesis import given, strategies

from curation.exports.formats import FORMATS
from curation.exports.selection import Selection
from curation.jobs.known_files import load_known_file, load_next_known_file
from curation.known.pairs import Pairs
from curation.known.rows import Unused
from curation.known.tables import read_rows
from curation.models.known import KnownFile, KnownPair
from curation.models.relations import Relation
from curation.queries.filters import Filters
from extraction.errors import UserError
from extraction.proteins.lexicon import load_lexicon

BIOGRID = """\
#BioGRID Interaction ID,Entrez Gene Interactor A,Entrez Gene Interactor B,\
Official Symbol Interactor A,Official Symbol Interactor B,Experimental System,\
Experimental System Type,Organism ID Interactor A,Organism ID Interactor B
1,6654,2885,SOS1,GRB2,Two-hybrid,physical,9606,9606
2,2885,6654,GRB2,SOS1,Co-purification,physical,9606,9606
3,472,7157,ATM,TP53,Synthetic Lethality,genetic,9606,9606
4,472,7157,ATM,TP53,Affinity Capture-RNA,physical,9606,9606
5,17246,22059,Mdm2,Trp53,Two-hybrid,physical,10090,10090
6,7157,7157,TP53,TP53,Two-hybrid,physical,9606,9606
7,-,7157,MDM2,TP53,Two-hybrid,physical,7719,9606
""".replace(",", "\t")
KNOWN = {"GRB2-SOS1", "Mdm2-Trp53"}


def mitab(a, b, **others):
    cells = [a, b, *"-" * 7, "taxid:9606(human)", "taxid:9606", *"-" * 31]
    for name, cell in others.items():
        cells[int(name.removeprefix("column")) - 1] = cell
    return "\t".join(cells) + "\n"


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def resaved(text, separator):
    rows = [line.split("\t") for line in text.splitlines()]
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows([["My list"], [], *rows])
    return saved.getvalue()


def read(content):
    pairs = Pairs(io.BytesIO(content), load_lexicon())
    symbols = [protein.symbol for protein in pairs.proteins]
    ids = pairs.as_ids({protein.key: number for protein, number in pairs.proteins.items()})
    return {"-".join(sorted([symbols[a], symbols[b]])) for a, b in ids}, pairs


@pytest.mark.parametrize(
    "content",
    [
        BIOGRID.replace("Organism ID", "Organism").encode(),
        gzip.compress(BIOGRID.encode(), mtime=0),
        zipped(readme="Terms of use.", table=BIOGRID),
        resaved(BIOGRID, ";").encode("utf-8-sig"),
        resaved(BIOGRID.replace("2885", "2885.0"), "\t").encode("utf-16"),
    ],
    ids=["tab2", "gzip", "zip", "semicolons", "utf-16"],
)
def test_biogrid_however_it_is_saved(content):
    found, pairs = read(content)
    assert found == KNOWN | {"TP53-TP53"}
    assert pairs.unused == dict.fromkeys(set(Unused) - {Unused.NEGATIVE}, 1)


@pytest.mark.parametrize("separator", ["", "\t", ","])
def test_mitab_by_any_identifier(separator):
    mouse = dict.fromkeys(["column10", "column11"], "taxid:10090")
    atm = "uniprotkb:Q13315", "uniprotkb:P04637"
    text = (
        mitab("uniprotkb:P62993-2", "intact:EBI-1", column4='hgnc:"HGNC:11187"|refseq:NP_1')
        + mitab(
            "entrez gene/locuslink:17246",
            "uniprotkb:P02340",
            column3="biogrid:1|entrez gene/locuslink:Mdm2",
            column6="uniprotkb:Trp53(gene name)",
            **mouse,
        )
        + mitab("intact:EBI-2", atm[1], column5="uniprotkb:MDM2(gene name synonym)")
        + mitab(*atm, column36="true")
        + mitab(*atm, column7='psi-mi:"MI:0254"(genetic interference)')
        + mitab(*atm, column21='psi-mi:"MI:0250"(gene)')
        + mitab(atm[0], "-")
    )
    found, pairs = read((resaved(text, separator) if separator else text).encode())
    assert found == KNOWN | {"ATM-ATM"}
    assert pairs.unused == dict.fromkeys(Unused, 1)


def test_real_files(shared):
    found, pairs = read((shared / "data/formats/biogrid_tab.txt").read_bytes())
    assert (pairs.rows, pairs.unused[Unused.GENETIC], len(found)) == (50, 26, 22)
    found, pairs = read((shared / "data/formats/intact_10075675.mitab.txt").read_bytes())
    assert (pairs.rows, pairs.unused) == (3, {})
    assert "SEC23A-SEC24B" in found


@given(strategies.data())
def test_a_damaged_table_is_read_or_refused_with_a_reason(data):
    text = data.draw(strategies.sampled_from([BIOGRID, mitab("a:b", "c:d"), resaved(BIOGRID, ",")]))
    start, length = (
        data.draw(strategies.integers(0, len(text))),
        data.draw(strategies.integers(0, 9)),
    )
    text = text[:start] + data.draw(strategies.text('\t\n",|:(²9-\0')) + text[start + length :]
    with suppress(UserError):
        assert len(list(read_rows(io.StringIO(text)))) <= len(text.splitlines())


def test_a_bad_file_is_refused_whole(signed_in, monkeypatch):
    monkeypatch.setattr("curation.known.lines.LARGEST_CONTENT", 5000)
    for content, words in (
        (b"GRB2\tSOS1\n", "No interactions in MITAB"),
        (BIOGRID[:-20].encode(), "Line 8: too few columns"),
        (mitab("a:b", "c:d", column8="x\ty\tz", column9="p:1").encode(), "Line 1: columns 10"),
        (gzip.compress(BIOGRID.encode())[:-9], "damaged or cut off"),
        (zipped(table=BIOGRID)[:-30], "damaged or cut off"),
        (zipped(**{"[Content_Types].xml": ""}), "a workbook"),
        (zipped(table=BIOGRID * 20), "holds more than"),
        (gzip.compress(BIOGRID.encode() * 20), "holds more than"),
        (BIOGRID.replace("System Type", "Kind").encode(), "lacks a column"),
        (BIOGRID.replace("physical", "genetic").encode(), "can be used: 7 genetic."),
    ):
        signed_in.post("/known/", {"file": SimpleUploadedFile("x", content)})
        assert load_next_known_file()
        assert words in signed_in.get("/known/").text, words
    assert not KnownFile.objects.exists()


def test_relations_are_new_or_known_whichever_came_first(signed_in, imported, relation):
    def symbols(query):
        found = Filters.from_query(QueryDict(query)).narrow(Relation.objects.all())
        return {"-".join(sorted([one.a.symbol, one.b.symbol])) for one in found}

    def badge(*pair):
        return render_to_string("known/badge.html", {"relation": relation(*pair)}).strip()

    imported("GRB2 binds SOS1. MDM2 binds TP53.")
    assert badge("GRB2", "SOS1") == ""
    upload = {"file": SimpleUploadedFile("<i>.txt", BIOGRID.encode())}
    assert "Loading &lt;i&gt;.txt" in signed_in.post("/known/", upload, follow=True).text
    assert (load_next_known_file(), load_next_known_file()) == (True, False)
    assert "1 genetic" in signed_in.get("/known/").text
    imported("In mice, Mdm2 binds p53.")
    assert (symbols("known=known"), symbols("known=new")) == (KNOWN, {"MDM2-TP53"})
    assert badge("GRB2", "SOS1").endswith('"In &lt;i&gt;.txt">Known</a>')
    assert badge("MDM2", "TP53").endswith(">New</a>")
    signed_in.post(f"/known/{KnownFile.objects.get().id}/remove/")
    assert (symbols("known=known"), KnownPair.objects.count()) == (set(), 0)


def test_our_own_mitab_can_be_loaded(imported, user):
    imported("Ras activates RAF1. GRB2 binds SOS1.", "In rat cells, rat Mdm2 binds rat Tp53.")
    content = b"".join(FORMATS["mitab"].pieces(Selection(status="open")))
    assert load_known_file(user, "ours", io.BytesIO(content)).size == 3
    assert set(KnownPair.objects.values_list("a", "b")) == set(
        Relation.objects.values_list("a", "b")
    )
