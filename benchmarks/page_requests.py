"""Every kind of request that a curator or a script makes, for the made-up database."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any

from benchmarks.installation import Installation

Posts = list[tuple[str, dict[str, Any]]]  # addresses and forms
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
_QUEUE = (
    "SELECT id, rank, newest FROM curation_relation WHERE status = 'open' ORDER BY rank DESC, id"
)
_UNREAD = "SELECT id FROM curation_evidence WHERE verdict = '' AND claim = 'asserted' AND is_active"
_VOTE = "/evidence/{}/vote/"


def pages(installation: Installation) -> dict[str, str]:
    """By name. Relation 1 is the largest, and GRB2 has the most partners."""
    value = installation.value
    middle = value("SELECT count(*) / 2 FROM curation_relation WHERE status = 'open'")
    ((deep, rank, _),) = installation.rows(f"{_QUEUE} OFFSET %s LIMIT 1", middle)
    hub = value("SELECT id FROM curation_protein WHERE symbol = 'GRB2' ORDER BY id")
    sentence = f"/evidence/{value(f'{_UNREAD} AND relation_id = 1 ORDER BY id + 0 DESC LIMIT 1')}"
    return {
        "queue": "/",
        "queue, largest relation": "/relations/1/",
        "queue, halfway down": f"/relations/{deep}/?from={rank}.{deep}",
        "more sentences": "/relations/1/sentences/?skip=3",
        "history": "/relations/1/history/",
        **{
            f"a sentence's {part}": f"{sentence}/{part}/"
            for part in ("abstract", "graph", "extras")
        },
        "correction dialog": f"{sentence}/correction/",
        "correction dialog, search": f"{sentence}/correction/?search=kinase",
        "a whole article": "/papers/1/",
        "protein": f"/proteins/{hub}/",
        "protein, new partners": f"/proteins/{hub}/?known=new",
        "protein, by rule": f"/proteins/{hub}/?rule=R3",
        "protein, merged, with likely": f"/proteins/{hub}/?merge=yes&status=with-likely",
        **{url: url for url in _PLAIN_PAGES},
    }


def changes(installation: Installation, count: int) -> Iterator[tuple[str, Posts]]:
    """So many of each kind. Send each kind before asking for the next, which builds on it."""

    def posts(url: str, ids: Iterable[object], *forms: dict[str, Any]) -> Posts:
        return list(zip(map(url.format, ids), cycle(forms or [{}])))

    def first(select: str) -> list[int]:
        return [row[0] for row in installation.rows(f"{select} LIMIT {count}")]

    def queue() -> list[tuple[Any, ...]]:
        return installation.rows(f"{_QUEUE} OFFSET 100 LIMIT {count}")

    def sentences() -> list[int]:
        select = f"{_UNREAD} AND relation_id = %s ORDER BY id + 0 LIMIT 1"
        return [installation.value(select, row[0]) for row in queue()]

    accept, reject = {"verdict": "accepted"}, {"verdict": "rejected"}
    yield "accept, and the next relation", posts(_VOTE, sentences(), accept)
    yield "undo", posts("/votes/{}/undo/", first("SELECT id FROM curation_vote ORDER BY id DESC"))
    yield "reject, and the next sentence", posts(_VOTE, sentences(), reject)
    yield "unsure", posts(_VOTE, sentences(), {"verdict": "unsure"})
    largest = first(f"{_UNREAD} AND relation_id = 1 ORDER BY id + 0")
    yield "reject in the largest relation", posts(_VOTE, largest, reject)
    whole = [(f"/relations/{one}/reject/", {"through": newest}) for one, _, newest in queue()]
    yield "reject a relation", whole
    p53 = {"protein": "HGNC:11998"}
    yield "correct a protein", posts("/evidence/{}/correction/", sentences(), p53)
    corrections = first("SELECT id FROM curation_correction ORDER BY id DESC")
    yield "undo a correction", posts("/corrections/{}/undo/", corrections)
    in_article = first(f"{_UNREAD} AND paper_id = 1 AND mod(id, 3) = 0 ORDER BY id + 0 DESC")
    yield "accept in an article", posts(f"{_VOTE}?paper=1", in_article, accept)
    yield "done, and the next paper", posts("/papers/{}/done/", range(100, 100 + count))
    genes = {"genes": "TP53, mdm2, cyclin D1, P62993, NOTAGENE", "taxon": 9606}
    yield "paste a gene list", posts("/lists/", range(count), genes)
    yield "draw for the audit", posts("/audit/", range(count))
    yield "mark an abstract as read", posts("/abstracts/3/read/", range(count), {"read": 1}, {})
    text = installation.value("SELECT body FROM curation_abstract WHERE id = 3")
    starts = {name: text.index(name) for name in ("adaptor", "cells")}
    place = " ".join(f"{start} {start + len(name)}" for name, start in starts.items())
    added = {"place": place, "first_protein": "HGNC:11998", "second_protein": "HGNC:6973"}
    yield "add an interaction", posts("/abstracts/{}/add/", range(3, 3 + count), added)
