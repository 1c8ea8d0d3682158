"""Makes, checks and revokes tokens for the API."""

import hashlib

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from curation.digests import secret_for
from curation.models.tokens import Token


def create_token(user: User, name: str, form_key: str = "") -> str:
    """One form makes one token. Empty if that has been revoked since."""
    secret = "ppi_" + secret_for("token", form_key, user.id, name)
    token, _ = Token.objects.get_or_create(
        digest=_digest(secret), defaults={"user": user, "name": name or "Unnamed"}
    )
    return "" if token.is_revoked else secret


def tokens_of(user: User) -> QuerySet[Token]:
    return Token.objects.filter(user=user, is_revoked=False).order_by("-id")


def revoke_token(user: User, token_id: int) -> None:
    tokens_of(user).filter(id=token_id).update(is_revoked=True)


def use_token(secret: str) -> User | None:
    """Its owner, unless it is unknown or revoked, or the account is closed."""
    tokens = Token.objects.filter(digest=_digest(secret), is_revoked=False, user__is_active=True)
    if not (token := tokens.select_related("user").first()):
        return None
    if token.last_used != (today := timezone.localdate()):
        Token.objects.filter(id=token.id).update(last_used=today)
    return token.user


def _digest(secret: str) -> str:
    """192 random bits cannot be guessed, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
