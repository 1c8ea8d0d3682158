import pytest

from curation.addresses import database_settings
from extraction.errors import UserError


@pytest.mark.parametrize(
    "url",
    [
        "localhost",
        "mysql://ppi@localhost/ppi",
        "postgresql://ppi@localhost",
        "postgresql://ppi@localhost:port/ppi",
        "postgresql://ppi:se#cret@localhost/ppi",
    ],
)
def test_a_mistaken_database_url_is_explained(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(UserError, match="must look like"):
        database_settings()


def test_a_password_may_be_percent_encoded(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://ppi:se%23cret@localhost/ppi")
    assert database_settings()["PASSWORD"] == "se#cret"
