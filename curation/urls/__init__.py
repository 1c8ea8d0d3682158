from django.urls import path

from curation.urls import (
    accounts,
    evaluation,
    exports,
    gene_lists,
    imports,
    names,
    papers,
    review,
    tiers,
)
from curation.views import health
from curation.views.guard import guarded

_ROUTES = [
    *review.urlpatterns,
    *papers.urlpatterns,
    *names.urlpatterns,
    *imports.urlpatterns,
    *evaluation.urlpatterns,
    *exports.urlpatterns,
    *gene_lists.urlpatterns,
    *tiers.urlpatterns,
    *accounts.urlpatterns,
    path("healthz", health.health, name="health"),
]
urlpatterns = [guarded(route) for route in _ROUTES]
