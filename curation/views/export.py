from codecs import BOM_UTF8
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from curation.exports.formats import FORMATS, Contents
from curation.exports.responses import download_of
from curation.exports.selection import STATUSES, Selection
from curation.models.relations import Relation
from curation.requests import wants_fragment

_MOST_COUNTED_AT_ONCE = 300  # relations; for more, the page appears first and its counts follow
_MOST_RETRACTED_NAMED = 20


@require_safe
def export(request: HttpRequest, samples: bool) -> HttpResponse:
    selection = Selection.from_query(request.GET, samples=samples)
    if wants_fragment(request):
        return render(request, "exports/files.html", _files_context(selection, is_counted=True))
    unfiltered = Relation.objects.filter(status=selection.status, is_sample=samples)
    is_large = unfiltered[_MOST_COUNTED_AT_ONCE:].exists()
    context = {**_files_context(selection, is_counted=not is_large), "statuses": STATUSES}
    return render(request, "export.html", context)


@require_safe
def download(request: HttpRequest, format_name: str, samples: bool) -> HttpResponseBase:
    selection = Selection.from_query(request.GET, samples=samples)
    if selection.problem:
        context = {"heading": "Nothing was exported", "message": selection.problem}
        return render(request, "error.html", context, status=400)
    # Without a byte-order mark, Excel garbles Greek letters.
    is_csv = FORMATS[format_name].file_name.endswith(".csv")
    return download_of(selection, format_name, start=BOM_UTF8 if is_csv else b"")


def _files_context(selection: Selection, *, is_counted: bool) -> dict[str, Any]:
    contents = Contents.of(selection) if is_counted else None
    in_samples = replace(selection, samples=True).relations()
    return {
        "selection": selection,
        "contents": contents,
        "retracted": selection.retracted_sentences().select_related(
            "paper", "relation__a", "relation__b"
        )[:_MOST_RETRACTED_NAMED],
        "has_samples": not selection.samples and in_samples.exists(),
        "files": [
            (
                f"export-{'sample-' * selection.samples}{name}",
                format_,
                contents.unfit[name] if contents else [],
            )
            for name, format_ in FORMATS.items()
        ],
    }
