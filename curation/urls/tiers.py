from django.urls import path

from curation.views import tiers

urlpatterns = [
    path("tiers/", tiers.tiers, name="tiers"),
    path("tiers/counts/", tiers.counts, name="counts"),
]
