"""GraphML and SIF, which Cytoscape reads."""

from collections.abc import Iterator, Mapping
from xml.sax.saxutils import escape

from django.db.models import QuerySet

from curation.exports import tables
from curation.exports.cells import inert, one_line
from curation.exports.sentences import SUPPORTING, by_relation, read_sentences
from curation.models.proteins import Protein
from curation.models.relations import Evidence

CANNOT_HOLD = {"rejected, negated, hedged or cited": ~SUPPORTING}
_PROTEIN_INTERACTION = "pp"  # Cytoscape's customary type
_KEYS = {
    "node": ("name", "symbol", "description", *tables.IDENTIFIERS[2:], *tables.SPECIES),
    "edge": (
        *("interaction", "status", "papers", "sentences"),
        *("types", "pmids", "found_by", "retracted_pmids"),
        *("species_source_a", "species_source_b", "methods"),
    ),
}
_COUNTS = ("papers", "sentences")


def as_sif(evidence: QuerySet[Evidence]) -> Iterator[str]:
    names = _NodeNames()
    for group in by_relation(read_sentences(evidence)):
        a, b = names.of(group[0].a), names.of(group[0].b)
        for type_ in dict.fromkeys(one.type or _PROTEIN_INTERACTION for one in group):
            yield "\t".join(map(inert, (a, type_, b))) + "\n"


def as_graphml(evidence: QuerySet[Evidence]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for element, keys in _KEYS.items():
        for key in keys:
            kind = "int" if key in _COUNTS else "string"
            yield f'<key id="{key}" for="{element}" attr.name="{key}" attr.type="{kind}"/>\n'
    yield '<graph id="interactions" edgedefault="undirected">\n'
    names = _NodeNames()
    for group in by_relation(read_sentences(evidence)):
        first = group[0]
        for protein in (first.a, first.b):
            if protein not in names:
                own = {"name": names.of(protein), "description": protein.name}
                cells = tables.protein_cells(protein) | own | {"symbol": protein.symbol}
                yield f'<node id="p{protein.id}">{_data("node", cells)}</node>\n'
        summary = tables.summary_cells(group) | {
            "interaction": _PROTEIN_INTERACTION,
            "status": first.status,
            "papers": len({one.paper_id for one in group}),
            "sentences": len(group),
        }
        ends = f'source="p{first.a.id}" target="p{first.b.id}"'
        yield f'<edge id="r{first.relation_id}" {ends}>{_data("edge", summary)}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _data(element: str, cells: Mapping[str, object]) -> str:
    return "".join(
        f'<data key="{key}">{escape(one_line(str(cells[key])))}</data>'
        for key in _KEYS[element]
        if cells[key]
    )


class _NodeNames:
    """Cytoscape makes one node of equal names, so no two proteins may share one."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._taken: set[str] = set()

    def __contains__(self, protein: Protein) -> bool:
        return protein.id in self._names

    def of(self, protein: Protein) -> str:
        if protein not in self:
            notes = (
                protein.is_of_other_organism and protein.organism,
                protein.is_family and "family",
                not protein.is_identified and "not identified",
            )
            name = protein.symbol + "".join(f" ({note})" for note in notes if note)
            self._names[protein.id] = f"{name} ({protein.key})" if name in self._taken else name
            self._taken.add(name)
        return self._names[protein.id]
