"""The one-time link that creates the administrator."""

from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from curation.locks import Lock, hold_until_commit


def setup_token() -> str | None:
    """Derived from the secret key, and void for good once an account exists."""
    if User.objects.exists():
        return None
    return salted_hmac("curation.setup", "administrator", algorithm="sha256").hexdigest()[:32]


def is_setup_token(token: str) -> bool:
    expected = setup_token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def create_administrator(token: str, form: "UserCreationForm[User]") -> User | None:
    hold_until_commit(Lock.FIRST_ACCOUNT)
    if not is_setup_token(token):
        return None
    form.instance.is_superuser = True
    return form.save()
