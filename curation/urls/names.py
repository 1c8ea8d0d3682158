from django.urls import path

from curation.views import corrections, names

urlpatterns = [
    path("evidence/<int:evidence_id>/correction/", corrections.correction, name="correction"),
    path(
        "corrections/<int:correction_id>/undo/", corrections.undo_correction, name="undo-correction"
    ),
    path("names/", names.names, name="names"),
    path("names/regrouping/", names.regroupings, name="regroupings"),
    path("names/tables/", names.load_table, name="load-table"),
    path("names/tables/<int:taxon>/remove/", names.remove_table, name="remove-table"),
]
