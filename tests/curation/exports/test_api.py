import re

import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from curation.actions.tokens import create_token
from curation.api.openapi import DOCUMENT
from curation.models.imports import Import
from curation.models.tokens import Token
from curation.roles import VIEWERS
from curation.urls import urlpatterns

JSON = "application/json"
KINDS = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}


def client_with(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


@pytest.fixture
def api(user):
    return client_with(create_token(user, "tests"))


def assert_documented(value, schema):
    if "$ref" in schema:
        fields = DOCUMENT["components"]["schemas"][schema["title"]]["properties"]
        assert value.keys() == fields.keys()
        for name, field in fields.items():
            assert_documented(value[name], field)
    elif schema["type"] == "array":
        for item in value:
            assert_documented(item, schema["items"])
    else:
        assert KINDS.get(type(value), "object") in schema["type"]


def documented(response, path, method="get"):
    answer = DOCUMENT["paths"][path][method]["responses"][str(response.status_code)]
    assert_documented(response.json(), answer["content"][JSON]["schema"])
    return response.json()


def statuses(client):
    started = client.post("/api/imports", {"text": "GRB2 binds SOS1."}, JSON)
    paths = (f"imports/{Import.objects.earliest('id').id}", "relations", "exports/csv")
    return [started.status_code, *(client.get(f"/api/{path}").status_code for path in paths)]


def test_a_token_may_do_what_its_owner_may(user, admin_user, signed_in):
    viewer, gone = User.objects.create_user("viewer"), User.objects.create(is_active=False)
    viewer.groups.add(Group.objects.get_or_create(name=VIEWERS)[0])
    for owner, first in ((admin_user, 202), (user, 202), (viewer, 403)):
        assert statuses(client_with(create_token(owner, ""))) == [first, 200, 200, 200]
    stored = Token.objects.first().digest
    for client in (
        Client(),
        signed_in,
        *map(client_with, ["", "é", stored, create_token(gone, "")]),
    ):
        assert statuses(client) == [401] * 4
    assert Import.objects.count() == 2


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(signed_in, admin_client):
    secret = signed_in.post("/api/tokens/", {"name": "<b>script"}, follow=True).context["secret"]
    token = Token.objects.values().get()
    assert secret[4:] not in str(token) + signed_in.get("/api/tokens/").text
    assert "b&gt;script" not in admin_client.get("/api/tokens/").text
    admin_client.post("/api/tokens/", {"revoke": token["id"]})
    assert client_with(secret).get("/api/relations").status_code == 200
    signed_in.post("/api/tokens/", {"revoke": token["id"]})
    assert client_with(secret).get("/api/relations").status_code == 401


def test_an_import_is_started_and_followed(api, work):
    started = api.post("/api/imports", {"file": SimpleUploadedFile("a.txt", b"GRB2 binds SOS1.")})
    assert not documented(started, "/api/imports", "post")["finished"]
    work()
    job = documented(api.get(started["Location"]), "/api/imports/{id}")
    assert (job["finished"], job["outcomes"], job["error"]) == (True, {"imported": 1}, None)
    page = api.get(f"/api/relations?status=open&import={job['id']}")
    (relation,) = documented(page, "/api/relations")["relations"]
    assert relation["evidence"][0]["sentence"] == "GRB2 binds SOS1."
    assert api.get("/api/exports/sif?status=open").getvalue() == b"SOS1\tbinding\tGRB2\n"
    for body, kind in (({"pmids": [1, "2"]}, "pmids"), ({"query": "GRB2[tiab]"}, "search")):
        assert Import.objects.get(id=api.post("/api/imports", body, JSON).json()["id"]).kind == kind


def test_pages_cover_every_relation_once(api, accepted, monkeypatch):
    accepted(*(f"MDM2 binds SMAD{n % 5 + 1} in {n} cells." for n in range(7)))
    monkeypatch.setattr("curation.api.relations.PAGE_SIZE", 2)
    monkeypatch.setattr("curation.api.relations.MOST_EVIDENCE", 1)
    url, found, counts = "/api/relations?q=MDM2", [], []
    while url:
        with CaptureQueriesContext(connection) as queries:
            page = api.get(url).json()
        url, found, counts = page["next"], found + page["relations"], [*counts, len(queries)]
    assert len({one["id"] for one in found}) == len(found) == 5
    assert {(one["papers"], len(one["evidence"]), one["more_evidence"]) for one in found} == {
        (1, 1, False),
        (2, 1, True),
    }
    assert counts[1] == counts[2]


def test_bad_requests_get_a_reason(api):
    for body in ("{", "[]", '{"text": 1}', '{"pmids": []}', '{"text": "a", "query": "b"}'):
        assert api.post("/api/imports", body, JSON).status_code == 400
    assert "multipart 'file'" in api.post("/api/imports", {"text": "a"}).json()["error"]
    for path, status, words in (
        ("relations?protein=TP53", 400, "no parameter 'protein'"),
        ("relations?after=x", 400, "whole number"),
        ("exports/csv?rule=R9", 400, "one of R1"),
        ("exports/pdf", 404, "formats are csv"),
        ("imports/" + "9" * 30, 404, "No Import"),
        ("imports", 405, "Use POST"),
    ):
        response = api.get(f"/api/{path}")
        assert (response.status_code, words in response.json()["error"]) == (status, True)
    assert not Import.objects.exists()


def test_the_reference_has_every_endpoint(signed_in):
    routes = [one for one in urlpatterns if getattr(one.callback, "csrf_exempt", False)]
    paths = Client().get("/api/openapi.json").json()["paths"]
    assert {re.sub("<.*>", "*", f"/{one.pattern}") for one in routes} == {
        re.sub("{.*}", "*", path) for path in paths
    }
    page = signed_in.get("/api/").text
    assert all(path in page for path in paths)
    assert 'list of <a href="#Evidence">' in page
