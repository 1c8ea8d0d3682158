"""A paste's time to the queue, and curators voting at once: first idle, then during an import."""

import argparse
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from benchmarks.abstracts import as_file, options_and_abstracts
from benchmarks.installation import Curator, Installation

_PASTES, _SEED_ABSTRACTS = 8, 100
_NUMBERS = count()
_PASTE_IS_QUEUED = """
SELECT count(*) FROM curation_evidence JOIN curation_abstract ON curation_abstract.id = abstract_id
WHERE source_id = (SELECT max(id) FROM curation_import)
"""
_ALL_ARE_READ = "SELECT bool_and(is_read) FROM curation_import"
_ASSERTED = "SELECT id FROM curation_evidence WHERE claim = 'asserted' ORDER BY id LIMIT 100"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--curators", type=int, default=20)
    parser.add_argument("--votes", type=int, default=10, help="for each curator")
    parser.add_argument("--pause", type=float, default=1, help="mean seconds between their votes")
    parser.add_argument("--workers", default="1")
    options, records = options_and_abstracts(parser, 10_000)
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        installation.serve("--workers", options.workers)
        curators = installation.curators(options.curators)
        curators[0].upload(as_file(records[:_SEED_ABSTRACTS], copy=1))
        installation.wait_for(installation.is_idle)
        # The same abstract each time, with a sentence that is sure to give evidence.
        text = " ".join(records[0].abstract.split()) + " GRB2 binds SOS1."
        idle = _measure(curators, text, options.votes, options.pause, "accepted")
        curators[0].upload(as_file(records)).raise_for_status()
        installation.wait_for(lambda: installation.value(_ALL_ARE_READ))
        busy = _measure(curators, text, options.votes, options.pause, "rejected")
        if installation.is_idle():
            raise SystemExit("The import ended too soon. Give a larger --count.")
    print(f"{'':38} {'idle':>8} {'importing':>10}  ratio")
    for name in idle:
        ratio = f"{busy[name] / idle[name]:6.1f}" if name.endswith("ms") else ""
        print(f"{name:38} {idle[name]:8.0f} {busy[name]:10.0f} {ratio}")


def _measure(
    curators: list[Curator], text: str, votes: int, pause: float, verdict: str
) -> dict[str, float]:
    installation = curators[0].installation
    pastes = [_paste(curators[0], text) for _ in range(_PASTES)]
    # Few enough that curators meet on the same sentences and relations.
    ids = [evidence_id for (evidence_id,) in installation.rows(_ASSERTED)]
    before = installation.value("SELECT count(*) FROM curation_vote")
    with ThreadPoolExecutor(len(curators)) as pool:
        runs = pool.map(
            lambda n: _vote(curators[n], ids, votes, pause, verdict, n), range(len(curators))
        )
        answers = [answer for run in runs for answer in run]
    times = [milliseconds for milliseconds, _ in answers]
    acknowledged = sum(is_saved for _, is_saved in answers)
    stored = installation.value("SELECT count(*) FROM curation_vote") - before
    return {
        "paste to queue, median, ms": statistics.median(pastes),
        "paste to queue, slowest, ms": max(pastes),
        "vote and next page, median, ms": statistics.median(times),
        "the same, 95th percentile, ms": statistics.quantiles(times, n=20, method="inclusive")[-1],
        "votes sent": len(answers),
        "errors": len(answers) - acknowledged,
        "acknowledged and not stored": max(0, acknowledged - stored),
    }


def _paste(curator: Curator, text: str) -> float:
    number = next(_NUMBERS)
    time.sleep(random.Random(number).random() * 3)  # or each would meet a batch at its start
    began = time.perf_counter()
    curator.paste(f"{text} It is number {number}.").raise_for_status()
    curator.installation.wait_for(lambda: curator.installation.value(_PASTE_IS_QUEUED))
    return 1000 * (time.perf_counter() - began)


def _vote(
    curator: Curator, ids: list[int], votes: int, pause: float, verdict: str, seed: int
) -> list[tuple[float, bool]]:
    chance, answers = random.Random(seed), []
    for evidence_id in chance.sample(ids, min(votes, len(ids))):
        time.sleep(chance.uniform(0, 2 * pause))
        began = time.perf_counter()
        answer = curator.vote(evidence_id, verdict)
        is_saved = answer.status_code == 302 and curator.get(answer.headers["Location"]).ok
        answers.append((1000 * (time.perf_counter() - began), is_saved))
    return answers


if __name__ == "__main__":
    main()
