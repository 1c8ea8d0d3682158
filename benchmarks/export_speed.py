"""Times each export, and the loading of a BioGRID-sized file, on a large made-up database."""

import argparse
import io
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import IO

import psutil

from benchmarks.made_up import fill
from benchmarks.scratch import scratch_installation

_MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
_KNOWN_ROWS_PER_SENTENCE = 3  # at a million sentences, about as many rows as all of BioGRID
_HEADINGS = (
    *(f"{name} Interactor {side}" for name in ("Entrez Gene", "Official Symbol") for side in "AB"),
    *("Organism ID Interactor A", "Organism ID Interactor B"),
    *("Experimental System", "Experimental System Type"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of evidence")
    rows = parser.parse_args().rows
    with scratch_installation():
        fill(rows)
        _time_exports()
        _time_known_file(rows * _KNOWN_ROWS_PER_SENTENCE)


def _time_exports() -> None:
    from curation.exports.formats import FORMATS
    from curation.exports.selection import Selection

    print(f"{'export':10} {'sentences':>10} {'seconds':>8} {'peak MB':>8}")
    for status in ("accepted", "open"):
        sentences = Selection(status=status).sentences().count()
        for name in FORMATS:
            seconds, memory = _run("export", "--format", name, "--status", status)
            print(f"{name:10} {sentences:10,} {seconds:8.1f} {memory / 10**6:8.0f}", flush=True)


def _run(*arguments: str) -> tuple[float, int]:
    """The seconds that a command takes from its start, and its peak memory in bytes."""
    began, peak = time.perf_counter(), 0
    command = [sys.executable, str(_MANAGE), *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        while child.poll() is None:
            peak = max(peak, psutil.Process(child.pid).memory_info().rss)
            time.sleep(0.05)
        if child.returncode:
            raise SystemExit(child.communicate()[1].decode())
    return time.perf_counter() - began, peak


def _time_known_file(rows: int) -> None:
    from django.contrib.auth.models import User

    from curation.jobs.known_files import load_known_file

    with tempfile.TemporaryFile() as file:
        _write_biogrid(file, rows)
        file.seek(0)
        began = time.perf_counter()
        known = load_known_file(User.objects.get(), "made up", file)
    seconds = time.perf_counter() - began
    print(f"Known interactions: {known.rows:,} rows to {known.size:,} pairs in {seconds:.0f} s")


def _write_biogrid(file: IO[bytes], rows: int) -> None:
    """With BioGRID's 37 columns and 500 bytes a row. Two rows in five are genetic."""
    from extraction.proteins.lexicon import load_lexicon

    genes = [protein for protein in load_lexicon().proteins("HGNC:") if protein.ncbi_gene]
    chance, rest = random.Random(0), "\tsome further text" * 23 + "\t-" * 6 + "\n"
    archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, io.TextIOWrapper(archive.open("all.tab3.txt", "w")) as table:
        table.write("\t".join(_HEADINGS) + rest)
        for number in range(rows):
            a, b = chance.choices(genes, k=2)
            kind = "genetic" if number % 5 < 2 else "physical"
            cells = (a.ncbi_gene, b.ncbi_gene, a.symbol, b.symbol, "9606", "9606", "-", kind)
            table.write("\t".join(cells) + rest)


if __name__ == "__main__":
    main()
