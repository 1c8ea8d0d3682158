"""Accounts: the link that creates the first, invitations and roles."""

from datetime import UTC, datetime, timedelta

from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from curation.digests import keyed_digest, secret_for
from curation.locks import Lock, hold_until_commit
from curation.models.teams import Invitation
from curation.roles import VIEWERS, Role
from extraction.errors import UserError

INVITATION_DAYS = 7
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)  # on every server's clock


def setup_token() -> str | None:
    """Derived from the secret key, and void for good once an account exists."""
    if User.objects.exists():
        return None
    return keyed_digest("setup", "administrator")[:32]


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


def invite(maker: User, role: Role, note: str = "", form_key: str = "") -> str:
    """One form makes one link. Returns its token, or nothing if it has ended since."""
    token = secret_for("invite", form_key, maker.id, role.value, note)
    expires = timezone.now() + timedelta(days=INVITATION_DAYS)
    Invitation.objects.get_or_create(
        digest=keyed_digest("invite", token),
        defaults={"maker": maker, "role": role, "note": note, "expires": expires},
    )
    return token if invitation_with(token).exists() else ""


def open_invitations() -> QuerySet[Invitation]:
    is_backed = Q(maker__in=_administrators()) | Q(maker=None)
    return Invitation.objects.filter(is_backed, expires__gt=timezone.now()).order_by("id")


def invitation_with(token: str) -> QuerySet[Invitation]:
    return open_invitations().filter(digest=keyed_digest("invite", token))


def revoke_invitation(invitation_id: int) -> None:
    _end(Invitation.objects.filter(id=invitation_id))


@transaction.atomic
def accept_invitation(token: str, form: "UserCreationForm[User]") -> User | None:
    invitation = invitation_with(token).select_for_update().first()
    if not invitation:
        return None
    user = form.save()
    _give_role(user, Role(invitation.role))
    revoke_invitation(invitation.id)
    return user


@transaction.atomic
def change_access(user: User, role: Role | None) -> None:
    """Without a role the account cannot sign in. Its votes stay."""
    hold_until_commit(Lock.FIRST_ACCOUNT)
    if role != Role.ADMINISTRATOR and _administrators().filter(id=user.id).exists():
        if _administrators().count() == 1:
            raise UserError("There has to be an administrator. Appoint another one first.")
        # For good, even if the role comes back. One whose maker is unknown may be theirs too.
        _end(open_invitations().filter(Q(maker=user) | Q(maker=None)))
    user.is_active = role is not None
    _give_role(user, role or Role.VIEWER)


def _administrators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _end(invitations: QuerySet[Invitation]) -> None:
    """They are kept, or their forms could make them again."""
    invitations.update(expires=_LONG_AGO)


def _give_role(user: User, role: Role) -> None:
    user.is_superuser = role == Role.ADMINISTRATOR
    user.save(update_fields=["is_superuser", "is_active"])
    user.groups.set([Group.objects.get_or_create(name=VIEWERS)[0]] if role == Role.VIEWER else [])
