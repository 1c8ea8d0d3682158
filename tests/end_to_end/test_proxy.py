"""Behind Debian's nginx on loopback, with HTTPS and the block in docs/admin/deployment.md."""

import os
import re
import shutil
import signal
import socket
import socketserver
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests
from lxml import html

from benchmarks.installation import Installation
from curation.launcher.processes import stop_with_parent
from tests.conftest import unavailable

DEPLOYMENT = (Path(__file__).resolve().parents[2] / "docs/admin/deployment.md").read_text()
(BLOCK,) = re.findall(r"```nginx\n(.*?)```", DEPLOYMENT, re.S)
SETTINGS = [
    "",
    "proxy_buffering off;",
    "proxy_http_version 1.1;",
    "proxy_http_version 1.1; chunked_transfer_encoding off;",
    "gzip on; gzip_types *;",
    "gzip on; gzip_types *; chunked_transfer_encoding off;",
]
PASSWORD = "a long pass phrase"
EXPORT = "/export/sentences.csv?status=open"
SENTENCES = 50
# The database fails on such a row, after the export's heading has been written.
SPOIL = """
UPDATE curation_evidence SET sentence_start = sentence_end, sentence_end = sentence_start
WHERE id = 1 RETURNING id
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Visitor(requests.Session):
    """Keeps cookies and fills in forms, from an address of its own."""

    def __init__(self, site, address="127.0.0.1"):
        super().__init__()
        self.site, self.trust_env, self.verify = site, False, str(site.folder / "ppi.pem")
        self.headers["Origin"] = site.url
        self.get_adapter("https://").init_poolmanager(1, 1, source_address=(address, 0))

    def submit(self, url, button, **typed):
        page = self.get(url if "://" in url else self.site.url + url)
        (form,) = html.fromstring(page.text, page.url).xpath(f"//form[.//button = '{button}']")
        return self.post(form.action or page.url, dict(form.form_values()) | typed)

    def join(self, link, name):
        account = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return self.submit(link, "Create account", **account)

    def sign_in(self, password):
        return self.submit("/sign-in/", "Sign in", username="admin", password=password)


class CutsOff(socketserver.StreamRequestHandler):
    """Passes on a reply without its last 2,000 bytes, as if the web server had died."""

    def handle(self):
        with socket.create_connection(self.server.upstream) as upstream:
            upstream.sendall(b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n")
            self.wfile.write(upstream.makefile("rb").read()[:-2000])


@contextmanager
def cutting_off(upstream):
    with socketserver.TCPServer(("127.0.0.1", 0), CutsOff) as relay:
        relay.upstream = ("127.0.0.1", upstream)
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay.server_address[1]
        relay.shutdown()


@contextmanager
def nginx(program, site, servers):
    """Each server is the documented block with a port, an upstream port and further settings."""
    folder, kinds = site.folder, ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    blocks = (
        BLOCK.replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl", str(folder))
        .replace("127.0.0.1:8000;", f"127.0.0.1:{upstream}; {settings}")
        for port, upstream, settings in servers
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
        f"{''.join(f'{kind}_temp_path {kind};' for kind in kinds)} {''.join(blocks)} }}"
    )
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]
    with subprocess.Popen(command, preexec_fn=stop_with_parent(signal.SIGTERM)) as server:
        try:
            site.wait_for(lambda: Visitor(site).get(f"{site.url}/sign-in/").ok, 30)
            yield
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def site(tmp_path_factory, new_abstracts):
    """`whole` and `cut` hold an address for each of the settings."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program or not shutil.which("openssl"):
        unavailable("needs Debian's nginx and openssl")
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
        " -addext subjectAltName=DNS:localhost -keyout ppi.key -out ppi.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    with ExitStack() as stack:
        site = stack.enter_context(Installation(folder, PPI_URL=f"https://localhost:{port}"))
        site.url, site.whole, site.cut = site.environment["PPI_URL"], {}, {}
        site.serve()
        upstream = urlsplit(site.address).port
        relay, servers = stack.enter_context(cutting_off(upstream)), [(port, upstream, "")]
        for addresses, behind in ((site.whole, upstream), (site.cut, relay)):
            for settings in SETTINGS:
                while (port := free_port()) in (server[0] for server in servers):
                    pass
                servers.append((port, behind, settings))
                addresses[settings] = f"https://localhost:{port}"
        stack.enter_context(nginx(program, site, servers))
        site.admin = Visitor(site)
        site.admin.join(site.printed(r"https://\S+/setup/\S+"), "admin")
        site.admin.submit("/imports/", "Import", text=new_abstracts(SENTENCES).decode())
        site.wait_for(site.is_idle)
        yield site


def test_a_colleague_is_invited_over_https_with_secure_cookies(site):
    page = site.admin.submit("/team/", "Make a link")
    (link,) = html.fromstring(page.text).xpath("//input[@readonly]/@value")
    assert link.startswith(f"{site.url}/join/")
    colleague = Visitor(site)
    queue = colleague.join(link, "colleague")
    assert (queue.url, "SOS1" in queue.text) == (f"{site.url}/", True)
    assert {cookie.secure for cookie in colleague.cookies} == {True}
    assert queue.headers["Strict-Transport-Security"] == "max-age=15552000"


def test_guessing_slows_the_guesser_alone(site):
    guesser, statuses = Visitor(site, "127.0.0.2"), []
    for number in range(6):
        guesser.headers["X-Forwarded-For"] = f"192.0.2.{number}"  # which nginx must not believe
        statuses.append(guesser.sign_in("wrong").status_code)
    assert statuses == [200] * 5 + [429]
    at_the_same_address = Visitor(site, "127.0.0.2")
    at_the_same_address.cookies.update(site.admin.cookies)
    del at_the_same_address.cookies["ppi_session"]
    for owner in (at_the_same_address, Visitor(site, "127.0.0.3")):
        assert owner.sign_in(PASSWORD).url == f"{site.url}/"


@pytest.mark.parametrize("settings", SETTINGS)
def test_an_export_that_fails_midway_is_no_download(site, settings):
    assert len(site.admin.get(site.whole[settings] + EXPORT).text.splitlines()) == SENTENCES + 1
    site.value(SPOIL)
    try:
        failed = site.admin.get(site.whole[settings] + EXPORT)
    finally:
        site.value(SPOIL)
    assert (failed.status_code, "Content-Disposition" in failed.headers) == (500, False)


@pytest.mark.parametrize("settings", SETTINGS)
def test_a_download_that_is_cut_off_fails(site, settings):
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        site.admin.get(site.cut[settings] + EXPORT)


def test_a_browser_keeps_no_download_that_is_cut_off(site, browser):
    page = browser.new_page(ignore_https_errors=True)
    session = {"name": "ppi_session", "value": site.admin.cookies["ppi_session"], "url": site.url}
    page.context.add_cookies([session])

    def is_kept(address):
        page.set_content(f'<a href="{address}{EXPORT}">Download</a>')
        with page.expect_download() as download:
            page.click("a")
        return download.value.failure() is None

    assert is_kept(site.whole[""])
    assert [settings for settings, address in site.cut.items() if is_kept(address)] == []
