from django.urls import path

from curation.urls import accounts, evaluation, exports, imports, names, review, tiers
from curation.views import health

urlpatterns = [
    *review.urlpatterns,
    *names.urlpatterns,
    *imports.urlpatterns,
    *evaluation.urlpatterns,
    *exports.urlpatterns,
    *tiers.urlpatterns,
    *accounts.urlpatterns,
    path("healthz", health.health, name="health"),
]
