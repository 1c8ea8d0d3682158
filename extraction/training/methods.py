"""Compiles the detection methods of the PSI-MI ontology into the bundled table."""

import json
import lzma
import re
from pathlib import Path

from extraction.methods.ontology import ROOT, TABLE


def compile_methods(data: Path, out: Path) -> None:
    with lzma.open(data / "methods/psi-mi.obo.xz", "rt", encoding="utf-8") as file:
        stanzas = file.read().split("[Term]")[1:]
    terms = {_values("id", one)[0]: one for one in stanzas if not _values("is_obsolete", one)}
    parents = {id: re.findall(r"^is_a: (\S+)", term, re.MULTILINE) for id, term in terms.items()}

    def is_method(id: str) -> bool:
        return id == ROOT or any(map(is_method, parents.get(id, ())))

    rows = [
        {
            "id": id,
            "name": _values("name", term)[0],
            "parents": [parent for parent in parents[id] if is_method(parent)],
            "synonyms": [synonym.split('"')[1] for synonym in _values("synonym", term)],
        }
        for id, term in sorted(terms.items())
        if is_method(id)
    ]
    (out / TABLE.name).write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")


def _values(field: str, stanza: str) -> list[str]:
    return re.findall(rf"^{field}: (.*)$", stanza, re.MULTILINE)
