"""A stand-in for E-utilities: a real HTTP server on loopback that plays NCBI's faults."""

import json
import re
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest

from curation.jobs import fetching, schedule
from curation.pubmed import pace, transport


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.abstracts = {}  # by PMID; every search finds them all
        self.pmcids = {}  # by PMID
        self.articles = {}  # the JATS that PMC has, by its number there
        self.retracted = set()
        self.faults = []  # one for each of the next requests; None lets a request through
        self.poison = None  # a PMID that makes any request for it fail
        self.most_listed = 9_999
        self.requests, self.times = [], []

    def asked_for(self):
        return [list(map(int, form["id"].split(","))) for form in self.requests if "id" in form]

    def efetch(self, form):
        if form["db"] == "pmc":
            unknown = '<Reply Id="{0}" error="The following PMCID is not available: {0}"/>'.format
            articles = (self.articles.get(int(n)) or unknown(n) for n in form["id"].split(","))
            return f"<pmc-articleset>{''.join(articles)}</pmc-articleset>"
        pmids = sorted(set(map(int, form["id"].split(","))) & self.abstracts.keys(), reverse=True)
        return f"<PubmedArticleSet>{''.join(map(self._article, pmids))}</PubmedArticleSet>"

    def esearch(self, form):
        within = re.fullmatch(r"\(.*\) AND (\d+):(\d+)\[UID\]", form["term"])
        hits = [n for n in self.abstracts if not within or int(within[1]) <= n <= int(within[2])]
        listed = sorted(hits, reverse=True)[: min(int(form["retmax"]), self.most_listed)]
        return (
            f"<eSearchResult><Count>{len(hits)}</Count>"
            f"<IdList>{''.join(f'<Id>{pmid}</Id>' for pmid in listed)}</IdList>"
            "<QueryTranslation>grb2[All Fields]</QueryTranslation>"
            "<ErrorList><PhraseNotFound>xyzzy</PhraseNotFound></ErrorList></eSearchResult>"
        )

    def _article(self, pmid):
        kind = "Retracted Publication" if pmid in self.retracted else "Journal Article"
        return (
            f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>"
            f"<ArticleTitle>Paper {pmid}.</ArticleTitle>"
            f"<Abstract><AbstractText>{self.abstracts[pmid]}</AbstractText></Abstract>"
            f"<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList>"
            "</Article></MedlineCitation><PubmedData><ArticleIdList>"
            f'<ArticleId IdType="pmc">{self.pmcids.get(pmid, "")}</ArticleId></ArticleIdList>'
            '<ReferenceList><Reference><ArticleIdList><ArticleId IdType="pmc">PMC999</ArticleId>'
            "</ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>"
        )


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        server = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        server.requests.append(form)
        server.times.append(time.monotonic())
        body = server.efetch(form) if self.path == "/efetch.fcgi" else server.esearch(form)
        fault = server.faults.pop(0) if server.faults else None
        if str(server.poison) in form.get("id", "").split(","):
            fault = "400"
        key, half = form.get("api_key"), body[: len(body) // 2]
        replies = {
            None: (200, body),
            "429": (429, json.dumps({"error": "API rate limit exceeded", "api-key": key})),
            "bad key": (400, json.dumps({"error": "API key invalid", "api-key": key})),
            "400": (400, "<eFetchResult><ERROR>Bad ID</ERROR></eFetchResult>"),
            "502": (502, "<html><body>Bad gateway"),
            "error": (
                200,
                f"<eSearchResult><ERROR>Backend failed for {key}</ERROR></eSearchResult>",
            ),
            "late error": (200, re.sub(r"(</\w+>)$", r"<ERROR>Timed out</ERROR>\1", body)),
            "json error": (200, json.dumps({"error": "backend", "api-key": key})),
            "web page": (200, "<html><body>Sign in to the network</body></html>"),
            "empty": (200, ""),
            "half": (200, half),
            "broken connection": (200, half),
        }
        self.close_connection = True
        if fault == "silence":
            time.sleep(0.5)
        elif fault != "hang-up":
            self._reply(*replies[fault], is_whole=fault != "broken connection")

    def _reply(self, status, body, is_whole):
        self.send_response(status)
        self.send_header("Transfer-Encoding", "chunked")
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        chunk = b"%x\r\n%s\r\n" % (len(data := body.encode()), data) if body else b""
        self.wfile.write(chunk + b"0\r\n\r\n" * is_whole)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def offline(db, settings, monkeypatch):
    """NCBI is a closed port, and pauses are short."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.PPI_EUTILS_URL = f"http://127.0.0.1:{closed.getsockname()[1]}"
        settings.NCBI_API_KEY = settings.NCBI_EMAIL = ""
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(pace, "SECONDS_APART", 0.001)
        monkeypatch.setattr(pace, "SECONDS_APART_WITH_KEY", 0.001)
        monkeypatch.setattr(fetching, "_FIRST_PAUSE", 0.0)
        monkeypatch.setattr(schedule, "_NAP", 0.01)
        yield


@pytest.fixture
def ncbi(offline, settings):
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.PPI_EUTILS_URL = f"http://127.0.0.1:{server.server_port}/"
        yield server
        server.shutdown()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(transport, "_SECONDS_OF_SILENCE", 0.3)


@pytest.fixture
def fetch_all(monkeypatch):
    """Does all the work but extraction, and returns the import as it then is."""

    def until_done(job=None):
        with monkeypatch.context() as patch:
            patch.setattr(schedule, "extract_next_batch", lambda: False)
            while schedule.do_some_work():
                pass
        if job:
            job.refresh_from_db()
        return job

    return until_done
