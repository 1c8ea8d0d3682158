from django.contrib.auth.views import LogoutView
from django.urls import path

from curation.views import accounts, evaluation, export, health, imports, review, tiers, votes

urlpatterns = [
    path("", review.review, name="review"),
    path("relations/<int:relation_id>/", review.review, name="relation"),
    path("relations/<int:relation_id>/sentences/", review.more_sentences, name="sentences"),
    path("relations/<int:relation_id>/reject/", votes.reject_relation, name="reject-relation"),
    path("evidence/<int:evidence_id>/vote/", votes.vote, name="vote"),
    path("evidence/<int:evidence_id>/abstract/", review.abstract, name="abstract"),
    path("evidence/<int:evidence_id>/graph/", review.whole_graph, name="graph"),
    path("votes/<int:vote_id>/undo/", votes.undo, name="undo"),
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:import_id>/", imports.records, name="import"),
    path("samples/add/", imports.add_samples, name="add-samples"),
    path("samples/remove/", imports.remove_samples, name="remove-samples"),
    path("evaluation/", evaluation.evaluation, name="evaluation"),
    path("export/", export.export, name="export"),
    path("export/interactions.csv", export.download, {"samples": False}, name="export-csv"),
    path(
        "export/sample-interactions.csv", export.download, {"samples": True}, name="export-samples"
    ),
    path("tiers/", tiers.tiers, name="tiers"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("healthz", health.health, name="health"),
]
