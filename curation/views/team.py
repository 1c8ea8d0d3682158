"""The administrator's page: members, invitations, and how many votes decide."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from curation.actions import accounts
from curation.actions.voting_policy import require_two_votes
from curation.digests import new_form_key
from curation.queries.teams import blind_since
from curation.requests import curator, refusal, typed
from curation.roles import Role, role_of
from extraction.errors import UserError

_ROLES = {role.name.lower(): role for role in Role}


@require_safe
def team(request: HttpRequest) -> HttpResponse:
    users = User.objects.prefetch_related("groups").order_by("-is_active", "username")
    invitations = accounts.open_invitations().select_related("maker")
    context = {
        "members": [(user, role_of(user) if user.is_active else None) for user in users],
        "invitations": [(one, Role(one.role)) for one in invitations],
        "roles": _ROLES,
        "days": accounts.INVITATION_DAYS,
        "blind_since": blind_since(),
        "is_public": bool(settings.PPI_URL),
        "link": request.session.pop("invitation", ""),
        "form_key": new_form_key(),
    }
    return render(request, "accounts/team.html", context)


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    if not (role := _ROLES.get(typed(request.POST, "role"))):
        return refusal("Choose a role.")
    note, form_key = typed(request.POST, "note"), typed(request.POST, "form_key")
    if token := accounts.invite(curator(request), role, note, form_key):
        request.session["invitation"] = request.build_absolute_uri(reverse("join", args=[token]))
    return redirect("team")


@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    accounts.revoke_invitation(invitation_id)
    return redirect("team")


@require_POST
def change_access(request: HttpRequest, user_id: int) -> HttpResponse:
    member, choice = get_object_or_404(User, id=user_id), typed(request.POST, "role")
    if choice not in (*_ROLES, "none"):
        return refusal("Choose a role.")
    try:
        accounts.change_access(member, _ROLES.get(choice))
    except UserError as error:
        messages.error(request, str(error))
        return redirect("team")
    messages.success(request, f"Saved the role of {member.get_username()}.")
    return redirect("review" if member == curator(request) else "team")


@require_POST
def voting_policy(request: HttpRequest) -> HttpResponse:
    if (votes := request.POST.get("votes")) not in ("1", "2"):
        return refusal("Choose one vote or two.")
    require_two_votes(votes == "2")
    messages.success(request, "Two blind votes decide." if votes == "2" else "One vote decides.")
    return redirect("team")
