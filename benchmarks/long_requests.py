"""Times the two requests whose work grows with what is stored."""

import argparse
import time
from collections.abc import Callable

from benchmarks.made_up import fill
from benchmarks.scratch import scratch_installation

_ONE_NAME = "UPDATE curation_evidence SET a_spelling = 'famous' WHERE mod(id, 4) = 0"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="of evidence")
    rows = parser.parse_args().rows
    with scratch_installation():
        from django.contrib.auth.models import User
        from django.db import connection

        from curation.actions.corrections import correct
        from curation.exports.corpus import votes_as_corpus
        from curation.models.relations import Evidence
        from curation.queries.proteins import current_lexicon

        fill(rows)
        with connection.cursor() as cursor:
            cursor.execute(f"{_ONE_NAME}; ANALYZE curation_evidence")
        user, protein = User.objects.get(), current_lexicon().protein("HGNC:11998")
        sentence = Evidence.objects.filter(a_spelling="famous").latest("id")
        _time(f"The corpus of {rows // 10:,} votes", lambda: list(votes_as_corpus(samples=False)))
        _time(
            f"Correcting a name in {rows // 4:,} sentences",
            lambda: correct(user, sentence, "a", protein, everywhere=True),
        )


def _time(name: str, work: Callable[[], object]) -> None:
    began, processor = time.perf_counter(), time.process_time()
    work()
    seconds, in_python = time.perf_counter() - began, time.process_time() - processor
    print(f"{name}: {seconds:.1f} s, of which {in_python:.1f} s in Python")


if __name__ == "__main__":
    main()
