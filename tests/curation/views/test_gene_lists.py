import csv
from itertools import combinations

import pytest
from hypothesis import given, strategies
from lxml import html

from curation.actions.accounts import change_access
from curation.actions.samples import add_samples
from curation.actions.tokens import create_token
from curation.models.gene_lists import GeneList
from curation.models.proteins import Protein
from curation.presentation.spreading import spread
from curation.roles import Role
from tests.curation.queries.test_filters import filters, pairs
from tests.curation.views.test_markup import ACTIVE, MARKUP
from tests.curation.views.test_proteins import partners
from tests.curation.views.test_query_counts import SYMBOLS, count


def paste(client, genes, **others):
    return client.post("/lists/", {"genes": genes, "taxon": 9606, **others}, follow=True)


def shown(client, query=""):
    page = html.fromstring(client.get(f"/lists/{GeneList.objects.latest('id').id}/?{query}").text)
    assert len(page.find_class("edge")) == len(partners(page))
    return {"-".join(sorted(row.split(" – "))) for row in partners(page)}


@pytest.mark.parametrize(
    ("few", "gathered"), [(500, 9), (0, 9), (0, 0)], ids=["short", "long", "long, with many pairs"]
)
def test_a_list_as_a_network_a_queue_and_an_export(
    signed_in, user, imported, monkeypatch, few, gathered
):
    monkeypatch.setattr("curation.queries.sides.FEW", few)
    monkeypatch.setattr("curation.queries.sides._MOST_GATHERED", gathered)
    monkeypatch.setattr("curation.review.queue.MOST_GATHERED", gathered)
    page = paste(signed_in, "p53, mdm2, Ras, <b>NOTAGENE1</b>, STAT3")
    assert "&lt;b&gt;NOTAGENE1" in page.text.partition('id="unknown"')[2]
    imported(
        "MDM2 binds TP53. ATM phosphorylates TP53. GRB2 binds SOS1. STAT3 forms a homodimer.",
        "In mice, Mdm2 binds p53.",
        "KRAS binds RAF1.",
    )
    assert shown(signed_in) == {"MDM2-TP53", "STAT3 with itself"}
    assert shown(signed_in, "reach=touching&type=phosphorylation") == {"ATM-TP53"}
    assert shown(signed_in, "reach=touching&merge=yes&q=RAF1") == {"KRAS-RAF1"}

    listed = f"list={GeneList.objects.get().id}"
    among = {"MDM2-TP53", "STAT3-STAT3"}
    assert (pairs(listed), pairs(f"{listed}&merge=yes")) == (among, {*among, "Mdm2-Trp53"})
    page = html.fromstring(signed_in.get(f"{page.request['PATH_INFO']}?reach=touching").text)
    queue, export = page.xpath("//nav[@aria-label='Pairs']/span/a/@href")
    assert signed_in.get(queue).context["tabs"][0][2] == 3
    file = signed_in.get(export.replace("/export/", "/export/interactions.csv"))
    assert len(list(csv.DictReader(file.getvalue().decode().splitlines()))) == 3
    token = {"Authorization": f"Bearer {create_token(user, '')}"}
    answer = signed_in.get(f"/api/relations?status=open&{listed}", headers=token)
    assert len(answer.json()["relations"]) == 2


def test_a_network_can_include_what_is_only_likely(signed_in, imported, relation):
    imported("MDM2 binds TP53. ATM phosphorylates TP53.")
    likely = relation("ATM", "TP53")
    likely.status = "likely"
    likely.save()
    paste(signed_in, "TP53 MDM2 ATM")
    assert shown(signed_in) == {"MDM2-TP53"}
    assert shown(signed_in, "status=with-likely") == {"MDM2-TP53", "ATM-TP53"}
    page = signed_in.get(f"/lists/{GeneList.objects.get().id}/?status=with-likely").text
    export = html.fromstring(page).xpath("//a[.='Export…']/@href")[0]
    assert signed_in.get(export).context["selection"].relations().count() == 2


def test_the_samples_answer_until_there_is_real_work(signed_in, user, work, imported):
    add_samples(user)
    work()
    paste(signed_in, "GRB2 SOS1")
    assert "GRB2-SOS1" in shown(signed_in)
    imported("MDM2 binds TP53.")
    assert shown(signed_in) == set()


@pytest.mark.parametrize("role", Role)
def test_every_role_has_lists_and_removes_only_its_own(signed_in, user, admin_client, role):
    change_access(user, role)
    for client in (signed_in, admin_client):
        assert paste(client, "TP53").status_code == 200
    own, others = GeneList.objects.order_by("id").values_list("id", flat=True)
    for path in ("", f"{own}/", f"{others}/", f"{own}/delete/", f"?copy={others}"):
        assert signed_in.get(f"/lists/{path}").status_code == 200
    assert signed_in.post(f"/lists/{own}/delete/").status_code == 302
    is_allowed = role == Role.ADMINISTRATOR
    assert signed_in.post(f"/lists/{others}/delete/").status_code == (302 if is_allowed else 403)
    assert GeneList.objects.count() == (not is_allowed)
    assert "There is no gene list" in filters(f"list={own}").problem


def test_a_refused_list_stays_in_the_form(signed_in):
    for genes, taxon, words in (
        (" ,;\0", 9606, "no names"),
        ("TP53", 1, "Choose an organism"),
        (" ".join(f"X{number}Y" for number in range(2001)), 9606, "up to 2,000"),
    ):
        page = paste(signed_in, genes, taxon=taxon)
        assert (page.status_code, words in page.text, genes in page.text) == (400, True, True)
    assert not GeneList.objects.exists()


def test_markup_in_a_list_stays_text(signed_in, imported):
    imported("MDM2 binds TP53.")
    address = paste(signed_in, f"TP53\nMDM2\n</textarea>{MARKUP}", name=MARKUP).request["PATH_INFO"]
    Protein.objects.update(symbol=MARKUP, name=MARKUP, organism=MARKUP, taxon=1)
    number = GeneList.objects.get().id
    for url in (f"{address}?merge=yes", f"/lists/?copy={number}", f"/?list={number}&merge=yes"):
        page = html.fromstring(signed_in.get(url).text)
        assert (page.xpath(ACTIVE), MARKUP in page.text_content()) == ([], True), url


def test_a_proteins_page_offers_its_partners_as_a_list(signed_in, imported, relation):
    imported("MDM2 binds TP53. Ras activates MDM2. Human MDM2 binds mouse Trp53.")
    mdm2 = relation("MDM2", "TP53").b
    page = html.fromstring(signed_in.get(f"/proteins/{mdm2.id}/").text)
    form = signed_in.get(page.xpath("//a[starts-with(., 'Make a gene list')]/@href")[0])
    paste(signed_in, html.fromstring(form.text).xpath("//textarea")[0].value)
    assert len(shown(signed_in)) == len(partners(page)) == 3


def test_a_larger_network_takes_no_more_queries(signed_in, imported):
    address, counts = paste(signed_in, " ".join(SYMBOLS)).request["PATH_INFO"], []
    for symbols in (SYMBOLS[:2], SYMBOLS[:5]):
        imported(*(f"{a} binds {b}." for a, b in combinations(symbols, 2)))
        counts.append([count(signed_in.get, url) for url in (address, f"{address}?merge=yes")])
    assert counts[0] == counts[1]


@given(strategies.data())
def test_no_two_labels_overlap(data):
    widths = data.draw(strategies.lists(strategies.integers(9, 200), min_size=1, max_size=30))
    node = strategies.integers(0, len(widths) - 1)
    places = spread(widths, data.draw(strategies.lists(strategies.tuples(node, node))))
    for ((x, y), width), ((x2, y2), width2) in combinations(zip(places, widths, strict=True), 2):
        assert abs(y - y2) > 30 or abs(x - x2) > (width + width2) / 2
