"""Times each page, vote and API request on a small and on a large made-up database."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle
from typing import Any

from benchmarks.made_up import REPEATS, fill, slow_end
from benchmarks.scratch import scratch_installation

Requests = Iterator[tuple[str, Callable[[], Any]]]
_SMALL = 10_000
_PLAIN_PAGES = (
    *(f"/?status={tab}" for tab in ("likely", "waiting", "disputed", "accepted", "rejected")),
    *("/?q=GRB2", "/?q=P177", "/?q=P12", "/?pmid=2000", "/?import=1", "/?import=2"),
    *("/?tier=rules", "/?tier=paths", "/?rule=R3", "/?type=cleavage", "/?rule=R3&type=cleavage"),
    *("/?papers=3", "/?papers=9", "/?known=new", "/?known=known", "/?q=GRB2&known=new"),
    *("/?rule=R3&known=new&papers=2", "/?rule=R3&status=likely", "/?import=2&type=binding"),
    *("/?q=P62993", "/?q=GRB2+P177", "/?q=10.1000/1", "/?known=unchecked", "/?merge=yes"),
    *("/?organism=human", "/?organism=mouse", "/?organism=yeast", "/?year=2020", "/?year=2015-"),
    *("/?method=co-IP", "/?method=Y2H", "/?method=SPR", "/?section=results", "/?section=table"),
    *("/?kind=physical", "/?kind=indirect", "/?organism=mouse&year=2020-&kind=physical"),
    *("/lists/", "/lists/1/delete/"),
    *(
        f"{page}{number}{rest}"
        for number in (1, 2)
        for way in ("", "reach=touching", "reach=touching&merge=yes")
        for page, rest in (("/lists/", f"/?{way}"), ("/?list=", f"&{way}"))
    ),
    *(
        "/papers/",
        "/papers/?q=GRB2",
        "/papers/?year=2020",
        "/papers/?method=Y2H",
        "/papers/?list=1",
    ),
    *("/papers/?status=started", "/papers/?status=done", "/papers/?organism=mouse"),
    *("/papers/2/", "/abstracts/2/add/", "/abstracts/2/meanings/?first=p53"),
    *("/evaluation/", "/export/", "/export/?q=GRB2", "/export/samples/", "/known/", "/names/"),
    *("/imports/", "/imports/1/", "/imports/1/?outcome=retracted", "/tiers/", "/team/"),
    *("/account/", "/sign-in/", "/api/", "/api/tokens/", "/api/openapi.json", "/api/imports/1"),
    *("/api/relations", "/api/relations?status=open", "/api/relations?status=open&q=GRB2"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of evidence")
    rows = parser.parse_args().rows
    with scratch_installation():
        small, large = _measure(_SMALL), _measure(rows)
    print(f"{'':42} {'95th percentile, ms':>19} {'queries':>19}")
    print(f"{'rows of evidence':42}", *(f"{size:9,}" for size in (_SMALL, rows) * 2))
    for name in small:
        pairs = zip(small[name], large[name], strict=True)
        print(f"{name:42}", *(f"{figure:9.0f}" for pair in pairs for figure in pair))


def _measure(rows: int) -> dict[str, tuple[float, int]]:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    fill(rows)
    figures = {}
    for name, request in _requests():
        request()  # the first may load the lexicon or a template
        with CaptureQueriesContext(connection) as queries:
            request()
        count = len(queries)
        figures[name] = slow_end(request), count
    return figures


def _requests() -> Requests:
    from django.contrib.auth.models import User
    from django.test import Client

    from curation.actions.tokens import create_token

    user = User.objects.get()
    token = create_token(user, "benchmark")
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
    client.force_login(user)
    for name, url in {**_pages_of_relations(), **{url: url for url in _PLAIN_PAGES}}.items():
        yield name, partial(client.get, url, follow=True)
    counts = partial(client.get, "/export/?q=GRB2", headers={"HX-Request": "true"})
    yield "counts of an export", counts
    yield from _writes(client)


def _pages_of_relations() -> dict[str, str]:
    """The largest relation is first in the queue, and GRB2 has the most partners."""
    from curation.models.proteins import Protein
    from curation.models.relations import Relation

    queue = Relation.objects.filter(status="open").order_by("-rank", "id")
    largest, deep = queue[0], queue[queue.count() // 2]
    hub = Protein.objects.get(symbol="GRB2")
    sentence, protein = f"/evidence/{largest.evidence.earliest('id').id}", hub.id
    return {
        "queue, largest relation": "/",
        "queue, halfway down": f"/relations/{deep.id}/?from={deep.rank}.{deep.id}",
        "more sentences": f"/relations/{largest.id}/sentences/?skip=3",
        "history": f"/relations/{largest.id}/history/",
        **{
            f"a sentence's {part}": f"{sentence}/{part}/"
            for part in ("abstract", "graph", "extras")
        },
        "correction dialog": f"/evidence/{largest.evidence.latest('id').id}/correction/",
        "correction dialog, search": f"{sentence}/correction/?search=kinase",
        "a whole article": "/papers/1/",
        "protein": f"/proteins/{protein}/",
        "protein, new partners": f"/proteins/{protein}/?known=new",
        "protein, by rule": f"/proteins/{protein}/?rule=R3",
        "protein, merged, with likely": f"/proteins/{protein}/?merge=yes&status=with-likely",
    }


def _writes(client: Any) -> Requests:
    """Each with the page that follows it, as the browser asks for it."""
    from curation.models.papers import Abstract
    from curation.models.proteins import Correction
    from curation.models.relations import Evidence, Relation
    from curation.models.votes import Vote

    def posts(urls: Iterable[str], forms: Iterable[dict[str, Any]]) -> Callable[[], Any]:
        pairs = zip(urls, cycle(forms))
        return lambda: client.post(*next(pairs), follow=True, headers={"HX-Request": "true"})

    def of(rows: Iterable[Any], url: str) -> list[str]:
        return [url.format(row.id) for row in rows]

    enough, vote = REPEATS + 2, "/evidence/{}/vote/"
    queue = Relation.objects.filter(status="open").order_by("-rank", "id")[100 : 100 + enough]

    def sentences() -> list[Any]:
        return [one.evidence.filter(verdict="").earliest("id") for one in queue.all()]

    accept, reject = [{"verdict": "accepted"}], [{"verdict": "rejected"}]
    yield "accept, and the next relation", posts(of(sentences(), vote), accept)
    yield "undo", posts(of(Vote.objects.standing()[:enough], "/votes/{}/undo/"), [{}])
    yield "reject, and the next sentence", posts(of(sentences(), vote), reject)
    yield "unsure", posts(of(sentences(), vote), [{"verdict": "unsure"}])
    largest = Relation.objects.get(id=1).evidence.filter(verdict="").order_by("id")[:enough]
    yield "reject in the largest relation", posts(of(largest, vote), reject)
    whole = list(queue.all())
    newest = [{"through": one.newest} for one in whole]
    yield "reject a relation", posts(of(whole, "/relations/{}/reject/"), newest)
    corrected = [{"protein": "HGNC:11998"}]
    yield "correct a protein", posts(of(sentences(), "/evidence/{}/correction/"), corrected)
    corrections = Correction.objects.order_by("-id")[:enough]
    yield "undo a correction", posts(of(corrections, "/corrections/{}/undo/"), [{}])
    in_article = Evidence.objects.filter(paper=1, verdict="").order_by("-id")[::3]
    yield "accept in an article", posts(of(in_article, f"{vote}?paper=1"), accept)
    yield (
        "done, and the next paper",
        posts([f"/papers/{100 + n}/done/" for n in range(enough)], [{}]),
    )
    pasted = [{"genes": "TP53, mdm2, cyclin D1, P62993, NOTAGENE", "taxon": 9606}]
    yield "paste a gene list", posts(["/lists/"] * enough, pasted)
    yield "draw for the audit", posts(["/audit/"] * enough, [{}])
    yield "mark an abstract as read", posts(["/abstracts/3/read/"] * enough, [{"read": 1}, {}])
    text = Abstract.objects.get(id=3).text
    starts = {name: text.index(name) for name in ("adaptor", "cells")}
    place = " ".join(f"{start} {start + len(name)}" for name, start in starts.items())
    added = [{"place": place, "first_protein": "HGNC:11998", "second_protein": "HGNC:6973"}]
    abstracts = [f"/abstracts/{3 + number}/add/" for number in range(enough)]
    yield "add an interaction", posts(abstracts, added)


if __name__ == "__main__":
    main()
