from django.urls import path

from curation.api import imports, openapi, reference, relations
from curation.exports.formats import FORMATS
from curation.views import export, known, proteins, tokens

urlpatterns = [
    path("export/", export.export, {"samples": False}, name="export"),
    path("export/samples/", export.export, {"samples": True}, name="export-samples"),
    *(
        path(
            f"export/{prefix}{format_.file_name}",
            export.download,
            {"format_name": name, "samples": bool(prefix)},
            name=f"export-{prefix}{name}",
        )
        for prefix in ("", "sample-")
        for name, format_ in FORMATS.items()
    ),
    path("proteins/<int:protein_id>/", proteins.protein_page, {"samples": False}, name="protein"),
    path(
        "proteins/<int:protein_id>/samples/",
        proteins.protein_page,
        {"samples": True},
        name="protein-samples",
    ),
    path("known/", known.known_files, name="known"),
    path("known/<int:file_id>/remove/", known.remove, name="remove-known"),
    path("api/", reference.reference, name="api-reference"),
    path("api/tokens/", tokens.tokens, name="api-tokens"),
    path("api/openapi.json", openapi.document, name="api-openapi"),
    path("api/imports", imports.start, name="api-imports"),
    path("api/imports/<int:import_id>", imports.follow, name="api-import"),
    path("api/relations", relations.relations, name="api-relations"),
    path("api/exports/<str:format_name>", relations.export, name="api-export"),
]
