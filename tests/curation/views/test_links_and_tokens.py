"""Invitations and tokens: one for each form, and how they end."""

import pytest
from django.test import Client

from curation.actions.accounts import change_access, invite, open_invitations
from curation.actions.tokens import tokens_of, use_token
from curation.models.teams import Invitation
from curation.roles import Role
from tests.curation.views.test_access import ACCOUNT


def works(token):
    return Client().get(f"/join/{token}/").status_code == 200


def test_a_form_makes_one_token_and_cannot_revive_it(signed_in, user):
    def new_form():
        return {"name": "A script", "form_key": signed_in.get("/api/tokens/").context["form_key"]}

    def send(form):
        return signed_in.post("/api/tokens/", form, follow=True).context["secret"]

    secret = send(form := new_form())
    assert (send(form), use_token(secret)) == (secret, user)
    send({"revoke": tokens_of(user).get().id})
    assert (send(form), use_token(secret), tokens_of(user).count()) == ("", None, 0)
    assert use_token(send(new_form())) == user


def test_a_form_makes_one_link_and_cannot_revive_it(admin_client):
    def send(form):
        return admin_client.post("/team/invitations/", form, follow=True).context["link"]

    form = {"role": "viewer", "form_key": admin_client.get("/team/").context["form_key"]}
    link = send(form)
    assert (send(form), open_invitations().count()) == (link, 1)
    assert Client().post(link, {**ACCOUNT, "username": "new"}).status_code == 302
    assert (send(form), Client().get(link).status_code) == ("", 404)
    assert send({**form, "role": "curator"}) not in ("", link)


@pytest.mark.parametrize("role", [None, Role.CURATOR])
def test_an_invitation_ends_with_its_makers_access(admin_user, user, role):
    change_access(user, Role.ADMINISTRATOR)
    theirs, anothers = invite(user, Role.ADMINISTRATOR), invite(admin_user, Role.VIEWER)
    change_access(user, Role.ADMINISTRATOR)
    assert works(theirs)
    change_access(user, role)
    change_access(user, Role.ADMINISTRATOR)
    assert (works(theirs), works(anothers)) == (False, True)


def test_an_invitation_of_unknown_maker_ends_with_any_administrators_access(admin_user, user):
    earlier = invite(admin_user, Role.VIEWER)
    Invitation.objects.update(maker=None)
    for role in (None, Role.ADMINISTRATOR):
        change_access(user, role)
        assert works(earlier)
    change_access(user, None)
    assert not works(earlier)
