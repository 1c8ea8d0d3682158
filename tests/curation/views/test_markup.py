"""Markup goes in wherever a user can put it; then every page that links lead to is read."""

import json

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve
from lxml import html

from curation.models.proteins import Protein
from curation.models.relations import Evidence
from tests.curation.known.test_known import BIOGRID

MARKUP = "\"'><evil a=\"1\" evil='1'>"
ACTIVE = (
    "//evil | //@evil | //script[not(@src)] | //style | //@style | //@*[starts-with(name(), 'on')]"
)
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def test_markup_stays_text_on_every_page(admin_client, work):
    def post(url, **data):
        assert admin_client.post(url, data).status_code in (200, 302), url

    text = f"GRB2 binds SOS1 in cells with {MARKUP}. MDM2 binds TP53. It has {MARKUP}."
    records = [{"pmid": 1, "title": MARKUP, "abstract": text, "journal": MARKUP}, {"pmid": MARKUP}]
    content = "\n".join(map(json.dumps, records)).encode()
    post("/imports/", files=SimpleUploadedFile(f"{MARKUP}.jsonl", content), pmids=f"1\n{MARKUP}")
    work()
    first, second = Evidence.objects.order_by("sentence_start")[:2]
    post(f"/evidence/{first.id}/vote/", verdict="accepted", note=MARKUP)
    post(f"/evidence/{second.id}/correction/", protein="none")
    post("/known/", file=SimpleUploadedFile(f"{MARKUP}.tsv", BIOGRID.encode()))
    work()
    post("/api/tokens/", name=MARKUP)
    post("/team/invitations/", role="curator", note=MARKUP)
    Protein.objects.update(symbol=MARKUP, name=MARKUP)
    Evidence.objects.update(a_name=MARKUP, b_name=MARKUP)
    User.objects.update(username=MARKUP)

    urls, paths, showing = [f"/relations/{first.relation_id}/", f"/?q={MARKUP}"], set(), set()
    for url in urls:
        response = admin_client.get(url)
        if response.status_code == 302:
            links = [response.url]
        elif response.get("Content-Type", "").startswith("text/html") and response.content.strip():
            page = html.fromstring(response.text)
            assert (page.xpath(ACTIVE), response["Content-Security-Policy"]) == ([], POLICY), url
            main = page.xpath("//main") or [page]
            if MARKUP in main[0].text_content():
                showing.add(resolve(url.partition("?")[0]).url_name)
            links = page.xpath("//a/@href | //@hx-get")
        else:
            links = []
        for link in (link.partition("#")[0] for link in links if link.startswith("/")):
            if (path := link.partition("?")[0]) not in paths:
                paths.add(path)
                urls.append(link)
    assert showing >= {"relation", "history", "imports", "import", "protein", "names", "team"}
