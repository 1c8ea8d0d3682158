from django.contrib.auth.views import LogoutView
from django.urls import path

from curation.views import accounts, team

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("join/<str:token>/", accounts.join, name="join"),
    path("account/", accounts.ChangePassword.as_view(), name="password"),
    path("team/", team.team, name="team"),
    path("team/invitations/", team.invite, name="invite"),
    path(
        "team/invitations/<int:invitation_id>/revoke/",
        team.revoke_invitation,
        name="revoke-invitation",
    ),
    path("team/members/<int:user_id>/", team.change_access, name="change-access"),
    path("team/voting/", team.voting_policy, name="voting-policy"),
]
