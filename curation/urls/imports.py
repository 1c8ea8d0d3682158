from django.urls import path

from curation.views import full_texts, imports

urlpatterns = [
    path("imports/", imports.import_page, name="imports"),
    path("imports/<int:import_id>/", imports.records, name="import"),
    path("imports/<int:import_id>/outcomes.csv", imports.download, name="import-outcomes"),
    path("imports/<int:import_id>/cancel/", imports.cancel, name="cancel-import"),
    path("imports/<int:import_id>/retry/", imports.retry, name="retry-import"),
    path("imports/<int:import_id>/encoding/", imports.choose_encoding, name="import-encoding"),
    path("imports/<int:import_id>/remove/", imports.remove, name="remove-import"),
    path("papers/<int:paper_id>/attach/", full_texts.attach, name="attach-full-text"),
    path("papers/<int:paper_id>/fetch/", full_texts.fetch, name="fetch-full-text"),
    path("samples/add/", imports.add_samples, name="add-samples"),
    path("samples/remove/", imports.remove_samples, name="remove-samples"),
]
