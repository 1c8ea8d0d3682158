"""Times each page and vote on a small and on a large made-up database, in a temporary folder."""

import argparse
import io
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.scratch import scratch_installation

_SMALL, _REPEATS = 10_000, 40
_SEED_TEXT = (
    "We show here that the adaptor GRB2 binds directly to SOS1 in resting cells. "
    + "This sentence only gives the abstract its usual length, and says nothing of any protein. "
    * 14
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of evidence")
    rows = parser.parse_args().rows
    with scratch_installation():
        small, large = _measure(_SMALL), _measure(rows)
    print(f"{'95th percentile, ms':28} {_SMALL:>9,} {rows:>9,}  ratio")
    for name in small:
        print(f"{name:28} {small[name]:9.0f} {large[name]:9.0f} {large[name] / small[name]:6.1f}")


def _measure(rows: int) -> dict[str, float]:
    _fill(rows)
    return {name: _slow_end(request) for name, request in _requests().items()}


def _fill(rows: int) -> None:
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection, transaction

    from curation.actions.importing import start_import
    from curation.actions.settling import lock_relations, settle
    from curation.actions.work import do_some_work
    from curation.models.relations import Relation
    from extraction.batching import in_batches

    call_command("flush", interactive=False)
    User.objects.create_superuser("benchmark")
    start_import("seed", io.BytesIO(_SEED_TEXT.encode()), None)
    while do_some_work():
        pass
    with connection.cursor() as cursor:
        cursor.execute(Path(__file__).with_name("fill.sql").read_text(), {"rows": rows})
        cursor.execute("ANALYZE")
        for ids in in_batches(Relation.objects.values_list("id", flat=True), 5000):
            with transaction.atomic():
                settle(lock_relations(ids))
        cursor.execute("VACUUM ANALYZE")


def _requests() -> dict[str, Callable[[], Any]]:
    from django.contrib.auth.models import User
    from django.test import Client

    from curation.models.relations import Relation

    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(username="benchmark"))
    queue = Relation.objects.filter(status="open").order_by("-rank", "id")
    hub, deep = queue[0], queue[queue.count() // 2]
    targets = iter([relation.evidence.earliest("id") for relation in queue[100 : 100 + _REPEATS]])
    of_hub = iter(hub.evidence.order_by("id")[:_REPEATS])

    def page(url: str) -> Callable[[], Any]:
        return lambda: client.get(url)

    def vote(evidence: Any, verdict: str) -> Callable[[], Any]:
        return lambda: client.post(
            f"/evidence/{next(evidence).id}/vote/", {"verdict": verdict}, follow=True
        )

    return {
        "queue, largest relation": page("/"),
        "queue, halfway down": page(f"/relations/{deep.id}/?from={deep.rank}.{deep.id}"),
        "search, hub protein": page("/?q=GRB2"),
        "search, rare protein": page("/?q=P177"),
        "vote and next relation": vote(targets, "accepted"),
        "vote on largest relation": vote(of_hub, "rejected"),
        **{name: page(f"/{name}/") for name in ("evaluation", "export", "imports", "tiers")},
        "filter by rule": page("/?rule=R3"),
        "history, largest relation": page(f"/relations/{hub.id}/history/"),
        "an abstract": page("/abstracts/2/"),
        "records of an import": page("/imports/1/"),
    }


def _slow_end(request: Callable[[], Any]) -> float:
    times = []
    for _ in range(_REPEATS):
        began = time.perf_counter()
        status = request().status_code
        times.append(1000 * (time.perf_counter() - began))
        if status != 200:
            raise SystemExit(f"A request was answered with {status}.")
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    main()
