"""One request to E-utilities, and the whole of its reply or a Fault."""

import time
from contextlib import suppress

import requests
import urllib3
from django.conf import settings

from curation.pubmed import pace
from curation.pubmed.faults import Fault, Misconfigured, Rejected, Throttled, Unreachable
from extraction.readers.xml_elements import root_of

_SECONDS_TO_CONNECT, _SECONDS_OF_SILENCE, _SECONDS_TO_READ = 4, 20, 60
_USUAL_PAUSE, _LONGEST_PAUSE = 2, 3600
_LARGEST_REPLY = 100_000_000
UNREADABLE = "NCBI's reply was cut off or unreadable."


def post(utility: str, **parameters: str | int) -> bytes:
    """Always POST: lists of IDs are too long for an address, and addresses end up in logs."""
    identity = {"tool": "ppi-curator", "email": settings.NCBI_EMAIL}
    identity["api_key"] = settings.NCBI_API_KEY
    pace.wait_for_turn()
    try:
        with requests.post(
            f"{settings.PPI_EUTILS_URL.rstrip('/')}/{utility}.fcgi",
            {"db": "pubmed", "retmode": "xml", **parameters}
            | {name: value for name, value in identity.items() if value},
            timeout=(_SECONDS_TO_CONNECT, _SECONDS_OF_SILENCE),
            allow_redirects=False,
            stream=True,
        ) as response:
            return _checked_body(response)
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise _fault(error) from None


def quoted(message: str) -> str:
    """NCBI's own words, fit to be stored and shown."""
    if settings.NCBI_API_KEY:
        message = message.replace(settings.NCBI_API_KEY, "[key]")
    return " ".join(message.split())[:200].rstrip(".")


def _checked_body(response: requests.Response) -> bytes:
    status = response.status_code
    asks_for_pause = status == 429 or (status == 503 and "Retry-After" in response.headers)
    body = b"" if asks_for_pause else _body(response)
    # Errors in JSON come whatever format was asked for, and they repeat the key.
    json_error = body.lower() if body.lstrip().startswith(b"{") else b""
    if asks_for_pause or b"rate limit" in json_error:
        pace.pause_all(_retry_after(response))
        raise Throttled("NCBI has asked for a pause: it gets too many requests.")
    if b"api key" in json_error:
        raise Misconfigured("NCBI does not accept the API key in NCBI_API_KEY.")
    root = root_of(body[:20_000])
    error = None if root is None else root.findtext(".//ERROR")
    if status != 200 or json_error or error is not None:
        detail = f": {quoted(error)}" if error else ""
        kind = Rejected if 400 <= status < 500 else Fault
        raise kind(f"NCBI answered with an error (HTTP {status}){detail}.")
    return body


def _body(response: requests.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + _SECONDS_TO_READ
    while piece := response.raw.read1(2**16, decode_content=True):
        body += piece
        if len(body) > _LARGEST_REPLY or time.monotonic() > deadline:
            raise Fault("NCBI's reply did not come to an end.")
    return bytes(body)


def _retry_after(response: requests.Response) -> float:
    with suppress(KeyError, urllib3.exceptions.InvalidHeader):
        asked = urllib3.Retry().parse_retry_after(response.headers["Retry-After"])
        return min(asked, _LONGEST_PAUSE)
    return _USUAL_PAUSE


def _fault(error: Exception) -> Fault:
    if isinstance(error, requests.ReadTimeout | urllib3.exceptions.ReadTimeoutError):
        return Fault("NCBI did not answer in time.")
    if isinstance(error, ValueError):
        return Misconfigured("PPI_EUTILS_URL is not a web address.")
    if isinstance(error, requests.exceptions.SSLError):
        return Unreachable("No secure connection to NCBI could be made.")
    if error.args and isinstance(error.args[0], urllib3.exceptions.MaxRetryError):
        return Unreachable("PubMed cannot be reached. Check this machine's network connection.")
    return Fault(UNREADABLE)
