"""Each gene table as an index on disk, which all processes share. One that is lost is remade."""

import gzip
import io
import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from curation import __version__
from curation.data_dir import data_file
from curation.models.gene_tables import GeneFile, GeneTable
from extraction.proteins.gene_tables import GeneReader
from extraction.proteins.genes import Gene
from extraction.proteins.index import Index
from extraction.proteins.layers import compile_layer
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.organisms import USUAL_MEMBERS, organism_of

_FOLDER = "gene-tables"


def reader_of(file: GeneFile) -> GeneReader:
    lines = io.TextIOWrapper(gzip.GzipFile(fileobj=io.BytesIO(file.source)), "utf-8", newline="")
    organism = organism_of(file.organism, file.taxon, load_lexicon().all_organisms.values())
    return GeneReader(lines, USUAL_MEMBERS.get(organism, organism))


def layer_of(table: GeneTable, genes: Iterable[Gene] = ()) -> Index:
    """`genes` are the table's, if they have been read."""
    if not (path := _path_of(table)).exists():
        path.parent.mkdir(exist_ok=True)
        compile_layer(genes or reader_of(table), load_lexicon(), table.kept_keys).save(path)
    return Index.open(path)


def forget_layers(taxon: int, but: GeneTable | None = None) -> None:
    for path in {*data_file(_FOLDER).glob(f"{taxon}-*.trie")} - {but and _path_of(but)}:
        path.unlink(missing_ok=True)


def _path_of(table: GeneTable) -> Path:
    origin = json.dumps([__version__, table.kept_keys], sort_keys=True).encode() + table.source
    return data_file(_FOLDER) / f"{table.taxon}-{sha256(origin).hexdigest()[:16]}.trie"
