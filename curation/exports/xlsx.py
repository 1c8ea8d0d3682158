"""The tables as a workbook. Libraries finish the file first; this sends it while it is written."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from xml.sax.saxutils import escape

from django.db.models import QuerySet

from curation.exports import tables
from curation.exports.cells import one_line
from curation.exports.sentences import read_sentences
from curation.models.relations import Evidence
from extraction.batching import in_batches

MOST_ROWS = 500_000  # of a sheet. Twice as many could pass the 2 GB that a plain ZIP entry holds.
LONGEST_CELL = 32_767  # Excel's limit
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_TEXT, _HEADING = 1, 2  # places in cellXfs. Format 49 keeps a cell text even when it is edited.
_STYLES = (
    f"<styleSheet {_MAIN}><fonts>"
    '<font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    "<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
    '<cellXfs><xf xfId="0"/><xf xfId="0" numFmtId="49" applyNumberFormat="1"/>'
    '<xf xfId="0" fontId="1" applyFont="1"/></cellXfs>'
    '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
_WIDTHS = {"sentence": 100, "sentences": 100, "method": 36, "name_a": 36, "name_b": 36, "pmids": 30}
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def as_workbook(evidence: QuerySet[Evidence]) -> Iterator[bytes]:
    # A relation's sentences can overflow a cell, and have a sheet of their own.
    columns = [column for column in tables.RELATION_COLUMNS if column != "sentences"]
    sheets = chain(
        _sheets("Interactions", columns, tables.relation_rows(read_sentences(evidence))),
        _sheets(
            "Sentences", tables.SENTENCE_COLUMNS, tables.sentence_rows(read_sentences(evidence))
        ),
        _sheets(
            "Experiments",
            tables.EXPERIMENT_COLUMNS,
            tables.experiment_rows(read_sentences(evidence.filter(experiments__isnull=False))),
        ),
    )
    pipe, names = _Pipe(), []
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in sheets:
            names.append(name)
            with archive.open(f"xl/sheet{len(names)}.xml", "w") as part:
                for piece in pieces:
                    part.write(piece.encode())
                    yield from pipe.drain()
        for path, content in _package(names).items():
            archive.writestr(path, content)
    yield from pipe.drain()


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._written.append(data)
        return len(data)

    def drain(self) -> Iterable[bytes]:
        written, self._written = self._written, []
        return filter(None, written)


def _sheets(
    name: str, columns: Sequence[str], rows: Iterator[tables.Row]
) -> Iterator[tuple[str, Iterator[str]]]:
    """Rows that one sheet cannot hold go on to the next."""
    yield name, _sheet(columns, islice(rows, MOST_ROWS))
    for number, first in zip(count(2), rows):
        yield f"{name} {number}", _sheet(columns, chain([first], islice(rows, MOST_ROWS - 1)))


def _sheet(columns: Sequence[str], rows: Iterable[tables.Row]) -> Iterator[str]:
    yield (
        f'<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        "</sheetView></sheetViews><cols>"
    )
    for number, column in enumerate(columns, 1):
        width = _WIDTHS.get(column, 14)
        yield f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
    yield f"</cols><sheetData><row>{''.join(_cell(column, _HEADING) for column in columns)}</row>"
    for batch in in_batches(tables.written(rows, columns, _cell), 100):
        yield "".join(f"<row>{''.join(cells)}</row>" for cells in batch)
    yield "</sheetData></worksheet>"


def _cell(value: str | float, style: int = _TEXT) -> str:
    if not isinstance(value, str):
        return f"<c><v>{value}</v></c>"
    if not (text := one_line(value)):
        return "<c/>"
    if len(text) > LONGEST_CELL:
        text = text[: LONGEST_CELL - 1].rpartition(" ")[0] + " …"
    text = escape(_LIKE_AN_ESCAPE.sub("_x005F_", text) if "_x" in text else text)
    return f'<c s="{style}" t="inlineStr"><is><t>{text}</t></is></c>'


def _package(names: list[str]) -> dict[str, str]:
    """The parts that list the sheets."""
    parts = {f"sheet{number}": "worksheet" for number in range(1, len(names) + 1)}
    parts["styles"] = "styles"
    types = "".join(
        f'<Override PartName="/xl/{part}.xml" ContentType="{_CONTENT}.{kind}+xml"/>'
        for part, kind in (parts | {"workbook": "sheet.main"}).items()
    )
    sheets = "".join(
        f'<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>'
        for number, name in enumerate(names, 1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _links({"xl/workbook": "officeDocument"}),
        "xl/_rels/workbook.xml.rels": _links(parts),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/styles.xml": _STYLES,
    }


def _links(parts: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINKS}/{kind}" Target="{part}.xml"/>'
        for number, (part, kind) in enumerate(parts.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
