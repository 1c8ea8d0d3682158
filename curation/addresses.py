"""The addresses that the environment gives, checked."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import dj_database_url

from curation.data_dir import DATA_DIR, DATABASE_USER, PASSWORD_FILE, socket_dir_for
from extraction.errors import UserError


def database_url() -> str:
    return os.environ.get("DATABASE_URL") or embedded_database_url(DATA_DIR)


def embedded_database_url(data_dir: Path) -> str:
    options = {
        "host": socket_dir_for(data_dir),
        "port": 5432,
        "passfile": data_dir / PASSWORD_FILE,
        "require_auth": "scram-sha-256",  # the server has to know the password too
    }
    return f"postgresql://{DATABASE_USER}@/postgres?{urlencode(options, quote_via=quote)}"


def database_settings() -> dj_database_url.DBConfig:
    with suppress(ValueError):
        parsed = dj_database_url.parse(database_url(), conn_max_age=600, conn_health_checks=True)
        is_named = parsed["NAME"] or "service" in parsed.get("OPTIONS", {})
        if is_named and database_url().startswith(("postgres://", "postgresql://")):
            return parsed
    raise UserError(
        "DATABASE_URL must look like postgresql://user:password@host/database, "
        "with any / ? # or @ in the password percent-encoded."
    )


def public_url() -> str:
    """Where an HTTPS proxy offers this installation to other machines. Empty without one."""
    if not (given := os.environ.get("PPI_URL", "").strip().rstrip("/").lower()):
        return ""
    try:
        parts = urlsplit(given)
        url = f"https://{parts.hostname}" + (f":{parts.port}" if parts.port else "")
    except ValueError:
        url = ""
    if url != given:
        raise UserError("PPI_URL must look like https://ppi.example.org, with no path.")
    if os.environ.get("DATABASE_URL") and not os.environ.get("PPI_SECRET_KEY"):
        raise UserError("With PPI_URL and DATABASE_URL, give all servers one PPI_SECRET_KEY.")
    return url.removesuffix(":443")
