from django.urls import path

from curation.urls import accounts, imports, results, review, tiers
from curation.views import health

urlpatterns = [
    *review.urlpatterns,
    *imports.urlpatterns,
    *results.urlpatterns,
    *tiers.urlpatterns,
    *accounts.urlpatterns,
    path("healthz", health.health, name="health"),
]
