"""PPI_URL: the address at which an HTTPS proxy offers this installation to other machines."""

import os
from urllib.parse import urlsplit

from extraction.errors import UserError


def public_url() -> str:
    """Empty where there is no proxy."""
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
