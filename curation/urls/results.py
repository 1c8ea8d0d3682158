from django.urls import path

from curation.views import evaluation, export

urlpatterns = [
    path("evaluation/", evaluation.evaluation, name="evaluation"),
    path("export/", export.export, name="export"),
    path("export/interactions.csv", export.download, {"samples": False}, name="export-csv"),
    path(
        "export/sample-interactions.csv", export.download, {"samples": True}, name="export-samples"
    ),
]
