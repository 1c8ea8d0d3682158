"""The files of known interactions."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from curation.actions.known_files import remove_known_file, upload_known_file
from curation.models.known import KnownFile, KnownUpload
from curation.requests import ask_before_removing, curator, wants_fragment
from curation.uploads import TOO_LARGE
from extraction.errors import UserError


@require_http_methods(["GET", "HEAD", "POST"])
def known_files(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        error = "Choose a file first."
        for file in request.FILES.getlist("file")[:1]:
            try:
                upload_known_file(curator(request), file.name or "Upload", file)
            except UserError as problem:
                error = str(problem)
            else:
                return redirect("known")
    uploads = list(KnownUpload.objects.order_by("id"))
    is_working = not all(one.problem for one in uploads)
    if wants_fragment(request) and not is_working:
        return HttpResponseClientRefresh()
    context = {
        "uploads": uploads,
        "is_working": is_working,
        "error": error,
        "files": KnownFile.objects.select_related("user").order_by("-id"),
        "largest_upload": settings.PPI_LARGEST_UPLOAD,
        "too_large": TOO_LARGE,
    }
    return render(
        request,
        f"known/{'uploads' if wants_fragment(request) else 'page'}.html",
        context,
        status=400 if error else 200,
    )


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
