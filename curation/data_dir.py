"""The private folder for the embedded database and the secret key."""

import contextlib
import hashlib
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from extraction.errors import UserError


def socket_dir_for(data_dir: Path) -> Path:
    """Not inside that folder, because the path of a socket may have only about 100 bytes."""
    return Path("/tmp", "ppi-curator-" + hashlib.sha256(bytes(data_dir)).hexdigest()[:16])


DATA_DIR = Path(os.environ.get("PPI_DATA_DIR") or user_data_path("ppi-curator"))
DATA_DIR = DATA_DIR.expanduser().resolve()
SOCKET_DIR = socket_dir_for(DATA_DIR)
DATABASE_USER = "ppi"
PASSWORD_FILE = "postgres/pgpass"  # in libpq's format
DISK_IS_FULL = f"The disk that holds {DATA_DIR} is full. Free some space."
# PostgreSQL stops when it cannot write its log, so imports leave this much for votes.
_RESERVED_BYTES = 100_000_000


def data_file(name: str) -> Path:
    """A path in the folder, which is made when first needed: `extract` leaves no trace."""
    try:
        DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"The data folder {DATA_DIR} cannot be made: {error.strerror}.") from None
    return DATA_DIR / name


def is_disk_full() -> bool:
    """That of the embedded database."""
    is_embedded = not os.environ.get("DATABASE_URL") and DATA_DIR.exists()
    return is_embedded and shutil.disk_usage(DATA_DIR).free < _RESERVED_BYTES


@cache
def secret_key() -> str:
    if given := os.environ.get("PPI_SECRET_KEY"):
        return given
    path = data_file("secret-key")
    if not path.exists():
        # Linked into place whole, so that processes that start together agree on one key.
        with _drafted(secrets.token_urlsafe(50)) as draft, contextlib.suppress(FileExistsError):
            os.link(draft, path)
    return path.read_text()


def replace_secret_key(key: str) -> None:
    write_secret("secret-key", key)
    secret_key.cache_clear()


def write_secret(name: str, text: str) -> None:
    """Only its owner can read the file, and it appears whole."""
    path = data_file(name)
    with _drafted(text) as draft:
        os.replace(draft, path)


@contextlib.contextmanager
def _drafted(text: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=DATA_DIR) as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        draft.write_text(text)
        yield draft
