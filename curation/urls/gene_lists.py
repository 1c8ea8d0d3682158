from django.urls import path

from curation.views import gene_lists

urlpatterns = [
    path("lists/", gene_lists.gene_lists, name="gene-lists"),
    path("lists/<int:list_id>/", gene_lists.gene_list, name="gene-list"),
    path("lists/<int:list_id>/delete/", gene_lists.remove, name="delete-gene-list"),
]
