"""What is derived from the secret key."""

import secrets

from django.utils.crypto import salted_hmac


def keyed_digest(purpose: str, value: str) -> str:
    return salted_hmac(f"curation.{purpose}", value, algorithm="sha256").hexdigest()


def new_form_key() -> str:
    return secrets.token_urlsafe(32)


def secret_for(purpose: str, form_key: str, *choices: object) -> str:
    """The same however often one form is sent. Its key is random, and is never stored."""
    return keyed_digest(f"{purpose}-secret", repr((form_key or new_form_key(), *choices)))[:48]
