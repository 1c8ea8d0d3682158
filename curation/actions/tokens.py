"""Makes, checks and revokes tokens for the API."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.utils import timezone

from curation.models.tokens import Token


def create_token(user: User, name: str) -> str:
    secret = f"ppi_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name or "Unnamed", digest=_digest(secret))
    return secret


def revoke_token(user: User, token_id: int) -> None:
    Token.objects.filter(user=user, id=token_id).delete()


def use_token(secret: str) -> User | None:
    """Its owner, unless it is unknown or the account is closed."""
    tokens = Token.objects.filter(digest=_digest(secret), user__is_active=True)
    if not (token := tokens.select_related("user").first()):
        return None
    if token.last_used != (today := timezone.localdate()):
        Token.objects.filter(id=token.id).update(last_used=today)
    return token.user


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
