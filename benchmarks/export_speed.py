"""Times exports, filters and a BioGRID-sized upload on a small and on a large made-up database."""

import argparse
import io
import random
import tempfile
import time
import tracemalloc
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any

from benchmarks.made_up import fill, slow_end
from benchmarks.scratch import scratch_installation

_SMALL = 100_000
_KNOWN_ROWS_PER_SENTENCE = 3  # at a million sentences, about as many rows as all of BioGRID
_HEADINGS = (
    *(f"{name} Interactor {side}" for name in ("Entrez Gene", "Official Symbol") for side in "AB"),
    *("Organism ID Interactor A", "Organism ID Interactor B"),
    *("Experimental System", "Experimental System Type"),
)
# The filled database has few types, tiers and imports. These add a rare one of each, and
# identifiers and known pairs.
_VARIETY = """
    UPDATE curation_evidence SET type = 'cleavage', tier = 'paths', finder = 'paths'
    WHERE mod(id, 997) = 0;
    UPDATE curation_importedrecord SET source_id = %(job)s WHERE mod(position, 499) = 0;
    UPDATE curation_paper SET pmid = id;
    UPDATE curation_protein SET key = 'NCBIGene:' || id, ncbi_gene = id WHERE key ~ '^name:';
    INSERT INTO curation_knownpair (a_id, b_id, file_id)
    SELECT a_id, b_id, %(known)s FROM curation_relation WHERE mod(id, 3) = 0 ON CONFLICT DO NOTHING
"""
_FILTERS = (
    *("q=GRB2", "pmid=4000", "import=1", "import=2", "tier=rules", "tier=paths", "rule=R3"),
    *("type=cleavage", "papers=3", "papers=9", "known=new", "known=known", "q=GRB2&known=new"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of evidence")
    rows = parser.parse_args().rows
    with scratch_installation():
        small, large = (_measure(size) for size in (min(_SMALL, rows // 10), rows))
    print(f"{'':40} {min(_SMALL, rows // 10):>9,} {rows:>9,}  ratio")
    for name in small:
        print(f"{name:40} {small[name]:9.1f} {large[name]:9.1f} {large[name] / small[name]:6.1f}")


def _measure(rows: int) -> dict[str, float]:
    fill(rows)
    return dict([*_known(rows * _KNOWN_ROWS_PER_SENTENCE), *_pages(), *_exports()])


def _known(rows: int) -> Iterator[tuple[str, float]]:
    from django.contrib.auth.models import User
    from django.db import connection

    from curation.actions.known import load_known_file
    from curation.models.imports import Import

    with tempfile.TemporaryFile() as file:
        _write_biogrid(file, rows)
        file.seek(0)
        began = time.perf_counter()
        known = load_known_file(User.objects.get(), "made up", file)
        yield "load known interactions, s", time.perf_counter() - began
    job = Import.objects.create(name="small", is_read=True)
    with connection.cursor() as cursor:
        cursor.execute(_VARIETY, {"job": job.id, "known": known.id})
        cursor.execute("VACUUM ANALYZE")


def _write_biogrid(file: IO[bytes], rows: int) -> None:
    """With BioGRID's 37 columns and 500 bytes a row. Two rows in five are genetic."""
    from extraction.proteins.lexicon import load_lexicon

    genes = [protein for _, protein in load_lexicon().descriptions if protein.ncbi_gene]
    chance, rest = random.Random(0), "\tsome further text" * 23 + "\t-" * 6 + "\n"
    archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, io.TextIOWrapper(archive.open("all.tab3.txt", "w")) as table:
        table.write("\t".join(_HEADINGS) + rest)
        for number in range(rows):
            a, b = chance.choices(genes, k=2)
            kind = "genetic" if number % 5 < 2 else "physical"
            cells = (a.ncbi_gene, b.ncbi_gene, a.symbol, b.symbol, "9606", "9606", "-", kind)
            table.write("\t".join(cells) + rest)


def _pages() -> Iterator[tuple[str, float]]:
    from django.contrib.auth.models import User
    from django.test import Client

    from curation.actions.tokens import create_token
    from curation.models.proteins import Protein

    user, hub = User.objects.get(), Protein.objects.get(symbol="GRB2")
    client = Client(
        headers={"Host": "localhost", "Authorization": f"Bearer {create_token(user, '')}"}
    )
    client.force_login(user)
    for url in (
        *(f"/proteins/{hub.id}/{query}" for query in ("", "?known=new", "?rule=R3")),
        *("/export/", "/export/?q=GRB2", "/api/relations", "/api/relations?status=open&q=GRB2"),
        *(f"/?{query}" for query in _FILTERS),
    ):
        yield f"{url}, ms", slow_end(partial(client.get, url))


def _exports() -> Iterator[tuple[str, float]]:
    from curation.exports.formats import FORMATS
    from curation.exports.selection import Selection

    for name, format_ in FORMATS.items():
        pieces = partial(format_.pieces, Selection())
        yield f"{name}, s", _seconds(pieces)
        tracemalloc.start()
        _seconds(pieces)
        yield f"{name}, peak MB", tracemalloc.get_traced_memory()[1] / 10**6
        tracemalloc.stop()


def _seconds(pieces: Callable[[], Iterator[Any]]) -> float:
    began = time.perf_counter()
    for _ in pieces():
        pass
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
