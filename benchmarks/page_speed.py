"""Times each page and vote on a small and on a large made-up database, in a temporary folder."""

import argparse
from collections.abc import Callable
from typing import Any

from benchmarks.made_up import REPEATS, fill, slow_end
from benchmarks.scratch import scratch_installation

_SMALL = 10_000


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
    fill(rows)
    return {name: slow_end(request) for name, request in _requests().items()}


def _requests() -> dict[str, Callable[[], Any]]:
    from django.contrib.auth.models import User
    from django.test import Client

    from curation.models.relations import Relation

    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get())
    queue = Relation.objects.filter(status="open").order_by("-rank", "id")
    hub, deep = queue[0], queue[queue.count() // 2]
    targets = iter([relation.evidence.earliest("id") for relation in queue[100 : 100 + REPEATS]])
    of_hub = iter(hub.evidence.filter(verdict="").order_by("id")[:REPEATS])

    def page(url: str) -> Callable[[], Any]:
        return lambda: client.get(url)

    def vote(evidence: Any, verdict: str) -> Callable[[], Any]:
        return lambda: client.post(
            f"/evidence/{next(evidence).id}/vote/", {"verdict": verdict}, follow=True
        )

    return {
        "queue, largest relation": page("/"),
        "queue, halfway down": page(f"/relations/{deep.id}/?from={deep.rank}.{deep.id}"),
        "queue, likely": page("/?status=likely"),
        "search, hub protein": page("/?q=GRB2"),
        "search, rare protein": page("/?q=P177"),
        "vote and next relation": vote(targets, "accepted"),
        "vote on largest relation": vote(of_hub, "rejected"),
        **{name: page(f"/{name}/") for name in ("evaluation", "export", "imports", "tiers")},
        "names": page("/names/"),
        "correction dialog": page(f"/evidence/{hub.evidence.latest('id').id}/correction/"),
        "filter by rule": page("/?rule=R3"),
        "history, largest relation": page(f"/relations/{hub.id}/history/"),
        "an abstract": page("/abstracts/2/"),
        "records of an import": page("/imports/1/"),
    }


if __name__ == "__main__":
    main()
