"""Each format is read back by a parser that shares nothing with its writer."""

import csv
import io
import re

import networkx
import openpyxl
import pytest
from django.core.management import call_command
from hypothesis import given, strategies

from curation.actions.samples import add_samples
from curation.actions.votes import vote_on_evidence
from curation.exports import mitab, xlsx
from curation.exports.cells import inert, one_line
from curation.exports.formats import FORMATS
from curation.models.papers import Paper
from curation.models.proteins import Protein
from curation.models.relations import Evidence, Verdict
from extraction.errors import UserError

AWKWARD = '=SUM(1) "so" <b> & a|b (c): _x0041_ \\ GRB2 binds SOS1.'
# As JAMI reads it: a backslash escapes a quote, and nothing else.
PART = r'(?:"(?:\\"|[^"])*+"|[^"|():\t]+)'
FIELD = re.compile(rf"({PART}):({PART})(?:\(({PART})\))?(?:\||$)")


@pytest.fixture
def fetch(signed_in):
    return lambda name, query="": signed_in.get(f"/export/{FORMATS[name].file_name}?{query}")


def table(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def unquoted(part):
    return part[1:-1].strip().replace('\\"', '"') if part.startswith('"') else part


def mitab_rows(response):
    """Numbered from 1, as in the standard; each cell is a list of (database, value, text)."""
    rows = []
    for line in response.getvalue().decode().splitlines()[1:]:
        cells = dict(enumerate(line.split("\t"), 1))
        assert (len(cells), "\\u" in line) == (42, False)
        negative = cells.pop(36)
        assert all(cell == "-" or FIELD.sub("", cell) == "" for cell in cells.values())
        fields = {
            number: [tuple(map(unquoted, field)) for field in FIELD.findall(cell)]
            for number, cell in cells.items()
        }
        rows.append(fields | {36: negative})
    return rows


def test_sentences_honour_filters_status_and_retractions(accepted, imported, fetch):
    accepted(
        {"pmid": 1, "abstract": "ATM phosphorylates TP53. GRB2 binds SOS1."},
        {"pmid": 2, "abstract": "ATM binds TP53."},
        {"pmid": 3, "abstract": "TP53 interacts with ATM."},
    )
    imported({"pmid": 4, "abstract": "ATM associates with TP53. MDM2 binds MDM4."})
    Paper.objects.filter(pmid=3).update(is_retracted=True)

    def pmids(query):
        return sorted(row["pmid"] + row["retracted"] for row in table(fetch("sentences", query)))

    assert pmids("q=p53") == ["1", "2"]
    assert pmids("q=p53&retracted=include") == ["1", "2", "3yes"]
    assert pmids("q=p53&type=binding") == ["2"]
    assert pmids("status=open") == ["4"]
    assert fetch("csv")["Left-Out"] == "1 sentence that is from a retracted paper"
    (row,) = table(fetch("csv", "q=ATM&retracted=include"))
    assert row["retracted_pmids"] == "3"
    assert row["sentences"].endswith("[PMID 3] [retracted]")
    (row,) = table(fetch("sentences", "type=phosphorylation"))
    assert (row[f"protein_{row['agent']}"], row["verdict"]) == ("ATM", "accepted")
    for query in ("status=withdrawn", "rule=R9", "pmid=x", "retracted=yes"):
        assert "must be" in fetch("csv", query).text


@given(strategies.text("=+-@＝;,\"' \t\r\n\0a1"))
def test_no_cell_starts_a_formula_with_either_separator(text):
    csv.writer(line := io.StringIO(), lineterminator="").writerow(["x", inert(text)])
    for separator in ",;":
        (cells,) = csv.reader([line.getvalue()], delimiter=separator)
        assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)


def test_supported_relations_are_those_accepted_and_those_waiting(accepted, imported, fetch):
    accepted("GRB2 binds SOS1.")
    imported("MDM2 binds TP53. BCL2 does not bind BAX.")
    assert {row["status"] for row in table(fetch("csv", "status=supported"))} == {
        "accepted",
        "open",
    }


def test_a_workbook_keeps_text_as_text(accepted, fetch):
    accepted({"pmid": 1, "abstract": AWKWARD})
    Protein.objects.filter(symbol="GRB2").update(symbol="SEPT2", name="bell\a")
    Protein.objects.filter(symbol="SOS1").update(symbol="MARCH1")
    book = openpyxl.load_workbook(io.BytesIO(fetch("xlsx").getvalue()))
    assert book.sheetnames == ["Interactions", "Sentences", "Experiments"]
    for sheet in book.worksheets[:2]:
        row = {heading.value: cell for heading, cell in zip(*sheet.rows, strict=True)}
        symbols = {(row[n].value, row[n].number_format) for n in ("protein_a", "protein_b")}
        assert symbols == {("SEPT2", "@"), ("MARCH1", "@")}
    assert openpyxl.utils.escape.unescape(row["sentence"].value) == AWKWARD
    assert (row["sentence"].data_type, row["score"].data_type) == ("s", "n")


def test_a_workbook_stays_within_the_limits_of_excel(accepted, fetch, monkeypatch):
    accepted(*(f"GRB2 binds SOS1 in {number} of the cells that we tested." for number in range(5)))
    monkeypatch.setattr(xlsx, "MOST_ROWS", 2)
    monkeypatch.setattr(xlsx, "LONGEST_CELL", 21)
    book = openpyxl.load_workbook(io.BytesIO(fetch("xlsx").getvalue()))
    assert [sheet.max_row - 1 for sheet in book] == [1, 2, 2, 1, 0]
    assert book["Sentences 3"]["D2"].value == "GRB2 binds SOS1 in …"


def test_mitab_says_what_the_sentence_says(accepted, fetch):
    accepted(
        {"pmid": 1, "abstract": AWKWARD},
        {"pmid": 2, "abstract": "TP53 is phosphorylated by ATM."},
        {"pmid": 3, "abstract": "Ras activates RAF1."},
        {"pmid": 4, "abstract": "In mice, Mdm2 binds p53."},
    )
    rows = {row[9][0][1]: row for row in mitab_rows(fetch("mitab"))}
    assert {rows["1"][1][0][:2], rows["1"][2][0][:2]} == {
        ("uniprotkb", "P62993"),
        ("uniprotkb", "Q07889"),
    }
    assert rows["1"][28][0] == ("comment", AWKWARD, "")
    assert rows["1"][7] == [("psi-mi", "MI:0110", "text mining")]
    assert [rows[pmid][12][0][1] for pmid in "123"] == ["MI:0915", "MI:0217", "MI:2286"]

    def by_name(row, column):
        return {row[5 + side][0][1]: row[column + side][0][1] for side in (0, 1)}

    assert by_name(rows["2"], 17) == {"ATM": "MI:0501", "TP53": "MI:0502"}
    assert by_name(rows["3"], 21) == {"RAS": "MI:1304", "RAF1": "MI:0326"}
    assert by_name(rows["3"], 10) == {"RAS": "-3", "RAF1": "9606"}
    assert by_name(rows["4"], 1) == {"Mdm2": "P23804", "Trp53": "P02340"}
    assert ("mgd/mgi", "MGI:98834", "") in rows["4"][3] + rows["4"][4]
    assert {row[36] for row in rows.values()} == {"false"}


def test_mitab_keeps_backslashes(accepted, fetch):
    endings = ("in a\\b cells.", 'in \\"a\\\\ cells.', "in \\usepackage{x} cells.", "in cells \\")
    accepted(*(f"GRB2 binds SOS1 {ending}" for ending in endings))
    written = [row[28][0][1] for row in mitab_rows(fetch("mitab"))]
    assert written == [f"GRB2 binds SOS1 {ending}".replace("\\u", "\\ u") for ending in endings]


@given(strategies.text('\\"u|(: a', min_size=1).map(one_line).filter(bool))
def test_any_text_is_one_mitab_value(text):
    value = mitab._quoted(text)
    assert re.match(PART, f'{value}|comment:"next"')[0] == value
    assert unquoted(value) == text.replace("\\u", "\\ u")


def test_mitab_has_the_columns_that_intact_writes(shared):
    real = (shared / "data/formats/intact_10075675.mitab.txt").read_text().splitlines()[0]
    assert real.removeprefix("#").split("\t") == list(mitab.COLUMNS)


def test_what_a_format_cannot_hold_is_counted(accepted, imported, fetch, signed_in, user):
    accepted("GRB2 binds SOS1.", "ATM binds TP53.")
    Protein.objects.filter(symbol="ATM").update(key="name:atm", uniprot="", ncbi_gene="")
    note = "1 sentence that is about a protein without a database identifier"
    assert fetch("mitab")["Left-Out"] == note
    assert note in signed_in.get("/export/").text
    assert len(mitab_rows(fetch("mitab"))) == 1
    assert "ATM (not identified)" in fetch("sif").getvalue().decode()

    imported("MDM2 does not bind CDK2.", "BAX may bind BCL2.", "JUN binds FOS.")
    vote_on_evidence(user, Evidence.objects.get(claim="asserted", verdict=""), Verdict.REJECTED)
    assert [row[36] for row in mitab_rows(fetch("mitab", "status=unsupported"))] == ["true"]
    assert mitab_rows(fetch("mitab", "status=rejected")) == []
    sif = fetch("sif", "status=unsupported")
    assert sif.getvalue() == b""
    assert sif["Left-Out"] == "2 sentences that are rejected, negated, hedged or cited"
    assert table(fetch("csv", "status=rejected"))[0]["sentences"] == "JUN binds FOS. [rejected]"


def test_networks_keep_proteins_apart(accepted, fetch):
    accepted(
        {"pmid": 1, "abstract": "GRB2 binds SOS1. GRB2 binds EGFR."},
        {"pmid": 2, "abstract": "EGFR phosphorylates GRB2."},
    )
    Protein.objects.filter(symbol__in=["SOS1", "EGFR"]).update(symbol="=<A & B>")
    graph = networkx.parse_graphml(fetch("graphml").getvalue())
    names = {node["uniprot"]: node["name"] for node in graph.nodes.values()}
    assert names == {"P62993": "GRB2", "P00533": "=<A & B>", "Q07889": "=<A & B> (HGNC:11187)"}
    edges = {(edge["papers"], edge["pmids"], edge["types"]) for edge in graph.edges.values()}
    assert edges == {(2, "1; 2", "binding; phosphorylation"), (1, "1", "binding")}
    lines = csv.reader(fetch("sif").getvalue().decode().splitlines(), delimiter="\t")
    assert {(type_, min(a, b), max(a, b)) for a, type_, b in lines} == {
        ("binding", "'=<A & B>", "GRB2"),
        ("phosphorylation", "'=<A & B>", "GRB2"),
        ("binding", "'=<A & B> (HGNC:11187)", "GRB2"),
    }


def test_samples_have_files_of_their_own(accepted, user, signed_in, fetch):
    add_samples(user)
    accepted("BAX binds BCL2L1.")
    assert len(mitab_rows(fetch("mitab"))) == 1
    rows = mitab_rows(signed_in.get("/export/sample-interactions.mitab"))
    assert {row[28][-1][1] for row in rows} == {"A sample text, not a real paper"}


def test_the_command_takes_formats_and_filters(accepted, capsys):
    accepted(
        {"pmid": 1, "abstract": "GRB2 binds SOS1."}, {"pmid": 2, "abstract": "ATM binds TP53."}
    )
    Paper.objects.filter(pmid=2).update(is_retracted=True)
    call_command("export", "--format", "sif", "--rule", "R1")
    assert capsys.readouterr() == (
        "SOS1\tbinding\tGRB2\n",
        "Left out: 1 sentence that is from a retracted paper.\n",
    )
    with pytest.raises(UserError, match="Papers must be a whole number"):
        call_command("export", "--papers", "many")


def test_a_large_selection_is_counted_after_the_page_appears(accepted, signed_in, monkeypatch):
    accepted("GRB2 binds SOS1.")
    monkeypatch.setattr("curation.views.export._MOST_COUNTED_AT_ONCE", 0)
    assert 'hx-get="/export/?q=GRB2"' in signed_in.get("/export/?q=GRB2").text
    counted = signed_in.get("/export/?q=GRB2", headers={"HX-Request": "true"}).text
    assert "1 accepted interaction," in counted
    assert "hx-get" not in counted
