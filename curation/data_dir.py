"""The private folder for the embedded database and the secret key."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from extraction.errors import UserError

DATA_DIR = Path(os.environ.get("PPI_DATA_DIR") or user_data_path("ppi-curator"))
DATA_DIR = DATA_DIR.expanduser().resolve()
# Not inside DATA_DIR, because the path of a socket may have only about 100 bytes.
SOCKET_DIR = Path("/tmp", "ppi-curator-" + hashlib.sha256(bytes(DATA_DIR)).hexdigest()[:16])
DATABASE_USER = "ppi"


def data_file(name: str) -> Path:
    """A path in the folder, which is made when first needed: `extract` leaves no trace."""
    try:
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"The data folder {DATA_DIR} cannot be made: {error.strerror}.") from None
    return DATA_DIR / name


@cache
def secret_key() -> str:
    path = data_file("secret-key")
    if not path.exists():
        # Linked into place whole, so that processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text()
