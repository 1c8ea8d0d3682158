"""How much of the evidence is the same when the arithmetic is held to AVX2."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.abstracts import as_file, options_and_abstracts
from benchmarks.installation import MANAGE, Installation

_AVX2 = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}


def main() -> None:
    _, records = options_and_abstracts(argparse.ArgumentParser(description=__doc__), 1000)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "abstracts.jsonl").write_bytes(as_file(records))
        own, older = (
            _scores(Installation(Path(folder), MANAGE, **limits)) for limits in ({}, _AVX2)
        )
    same = own.keys() & older.keys()
    print(f"Evidence: {len(own):,} here and {len(older):,} with AVX2, of which {len(same):,} alike")
    print(f"Largest difference of a score: {max(abs(own[one] - older[one]) for one in same):.4f}")


def _scores(installation: Installation) -> dict[tuple[Any, ...], float]:
    """Evidence is alike if its names, identifiers, tab, tier, claim and type are."""
    extracted = installation.run("extract", "--tiers", "default", "abstracts.jsonl")
    extracted.check_returncode()
    return {
        (
            number,
            *(line["mentions"][one[side]][part] for side in "ab" for part in ("start", "key")),
            *(one[field] for field in ("likely", "tier", "claim", "type")),
        ): one["score"]
        for number, line in enumerate(map(json.loads, extracted.stdout.splitlines()))
        for one in line["evidence"]
    }


if __name__ == "__main__":
    main()
