from django.urls import path

from curation.views import export

urlpatterns = [
    path("export/", export.export, name="export"),
    path("export/interactions.csv", export.download, {"samples": False}, name="export-csv"),
    path(
        "export/sample-interactions.csv", export.download, {"samples": True}, name="export-samples"
    ),
]
