"""Times the requests whose work grows with what is stored, and the work that they leave behind."""

import argparse
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.installation import Installation

_FAMOUS = 25_000  # sentences with one name
_SPREAD = "UPDATE curation_evidence SET b_spelling = 'famous' WHERE mod(id, %s) = 0 RETURNING id"
_SECOND_IMPORT = """
UPDATE curation_importedrecord SET source_id = 2 WHERE position > 1000 AND mod(position, %s) = 0
RETURNING id
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of evidence")
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        installation.fill(rows)
        installation.serve()
        curator = installation.administrator()
        print(f"{'seconds':52} {'request':>8} {'worker':>8}")
        for name, url, form in _requests(installation, rows):
            began = time.perf_counter()
            answer = curator.get(url) if form is None else curator.post(url, data=form)
            answer.raise_for_status()
            answered = time.perf_counter()
            installation.wait_for(installation.is_idle, 3600)
            print(f"{name:52} {answered - began:8.2f} {time.perf_counter() - answered:8.1f}")


def _requests(
    installation: Installation, rows: int
) -> Iterator[tuple[str, str, dict[str, Any] | None]]:
    """Each has a name, an address and, if it changes something, a form."""
    votes = installation.value("SELECT count(*) FROM curation_vote")
    yield f"The corpus of {votes:,} votes", "/evaluation/votes.xml", None
    famous = installation.rows(_SPREAD, max(rows // _FAMOUS, 1) | 1)
    installation.rows("ANALYZE curation_evidence")
    form = {"protein": "HGNC:11998", "scope": "everywhere", "name": "first"}  # the seed's b
    url = f"/evidence/{famous[len(famous) // 2][0]}/correction/"
    yield f"Correcting a name in {len(famous):,} sentences", url, form
    latest = installation.value("SELECT max(id) FROM curation_correction")
    yield "Undoing that", f"/corrections/{latest}/undo/", {}
    yield "Requiring two votes", "/team/voting/", {"votes": 2}
    yield "Going back to one", "/team/voting/", {"votes": 1}
    pairs = installation.value("SELECT size FROM curation_knownfile")
    yield f"Removing a file of {pairs:,} known pairs", "/known/1/remove/", {}
    records = len(installation.rows(_SECOND_IMPORT, 10))
    installation.rows("ANALYZE curation_importedrecord")
    yield f"Asking to remove an import of {records:,} papers", "/imports/2/remove/", None
    yield "Removing it", "/imports/2/remove/", {}


if __name__ == "__main__":
    main()
