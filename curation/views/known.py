"""The files of known interactions."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from curation.actions.imports import TOO_LARGE
from curation.actions.known_files import load_known_file, remove_known_file
from curation.models.known import KnownFile
from curation.requests import ask_before_removing, curator
from extraction.errors import UserError


@require_http_methods(["GET", "HEAD", "POST"])
def known_files(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        error = "Choose a file first."
        for file in request.FILES.getlist("file")[:1]:
            try:
                known = load_known_file(curator(request), file.name or "Upload", file)
            except UserError as problem:
                error = f"{file.name}: {problem} Nothing was loaded."
            else:
                messages.success(request, f"Loaded {known.name}.")
                return redirect("known")
    context = {
        "error": error,
        "files": KnownFile.objects.select_related("user").order_by("-id"),
        "largest_upload": settings.PPI_LARGEST_UPLOAD,
        "too_large": TOO_LARGE,
    }
    return render(request, "known/page.html", context, status=400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, file_id: int) -> HttpResponse:
    if request.method != "POST":
        known = get_object_or_404(KnownFile, id=file_id)
        consequence = (
            f"Its {known.size:,} pairs no longer count as known, unless another file has them. "
            "No vote changes."
        )
        return ask_before_removing(request, known.name, [consequence], reverse("known"))
    remove_known_file(file_id)
    return redirect("known")
