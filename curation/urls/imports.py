from django.urls import path

from curation.views import imports

urlpatterns = [
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:import_id>/", imports.records, name="import"),
    path("samples/add/", imports.add_samples, name="add-samples"),
    path("samples/remove/", imports.remove_samples, name="remove-samples"),
]
