from django.urls import path

from curation.views import tiers

urlpatterns = [
    path("tiers/", tiers.tiers, name="tiers"),
    path("tiers/learning/", tiers.learning, name="learning"),
    path("tiers/bundled-fcg/", tiers.drop_own_fcg, name="drop-own-fcg"),
]
