"""Accounts: the link that creates the first, invitations, roles, and the pace of sign-ins."""

import secrets
from datetime import timedelta

from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from curation.locks import Lock, hold_until_commit
from curation.models.teams import Invitation, SignInAttempt
from curation.roles import VIEWERS, Role
from extraction.errors import UserError

INVITATION_DAYS = 7
MOST_ATTEMPTS, ATTEMPT_MINUTES = 5, 5


def setup_token() -> str | None:
    """Derived from the secret key, and void for good once an account exists."""
    if User.objects.exists():
        return None
    return _digest("setup", "administrator")[:32]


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


def invite(role: Role, note: str = "") -> str:
    """Returns the link's token."""
    token, expires = secrets.token_urlsafe(24), timezone.now() + timedelta(days=INVITATION_DAYS)
    Invitation.objects.create(
        digest=_digest("invite", token), role=role, note=note, expires=expires
    )
    return token


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now()).order_by("id")


def invitation_with(token: str) -> QuerySet[Invitation]:
    return open_invitations().filter(digest=_digest("invite", token))


def revoke_invitation(invitation_id: int) -> None:
    Invitation.objects.filter(id=invitation_id).delete()


@transaction.atomic
def accept_invitation(token: str, form: "UserCreationForm[User]") -> User | None:
    invitation = invitation_with(token).select_for_update().first()
    if not invitation:
        return None
    user = form.save()
    _give_role(user, Role(invitation.role))
    invitation.delete()
    return user


@transaction.atomic
def change_access(user: User, role: Role | None) -> None:
    """Without a role the account cannot sign in. Its votes stay."""
    hold_until_commit(Lock.FIRST_ACCOUNT)
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(id=user.id)
    if role != Role.ADMINISTRATOR and not others.exists():
        raise UserError("There has to be an administrator. Appoint another one first.")
    user.is_active = role is not None
    _give_role(user, role or Role.VIEWER)


def admit_attempt(username: str) -> bool:
    """Counts it as failed beforehand, so that attempts made at once are all counted."""
    recent = timezone.now() - timedelta(minutes=ATTEMPT_MINUTES)
    SignInAttempt.objects.filter(created__lt=recent).delete()
    attempt = SignInAttempt.objects.create(digest=_digest("sign-in", username))
    if SignInAttempt.objects.filter(digest=attempt.digest).count() <= MOST_ATTEMPTS:
        return True
    attempt.delete()  # trying too early does not lengthen the wait
    return False


def forget_attempts(username: str) -> None:
    SignInAttempt.objects.filter(digest=_digest("sign-in", username)).delete()


def _give_role(user: User, role: Role) -> None:
    user.is_superuser = role == Role.ADMINISTRATOR
    user.save(update_fields=["is_superuser", "is_active"])
    user.groups.set([Group.objects.get_or_create(name=VIEWERS)[0]] if role == Role.VIEWER else [])


def _digest(purpose: str, value: str) -> str:
    return salted_hmac(f"curation.{purpose}", value, algorithm="sha256").hexdigest()
