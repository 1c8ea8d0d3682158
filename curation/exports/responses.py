"""An export as a download, for the page and for the API."""

from itertools import chain

from django.http import StreamingHttpResponse
from django.utils import timezone

from curation.exports.formats import FORMATS, Contents
from curation.exports.selection import Selection
from curation.models.relations import Status


def download_of(
    selection: Selection, format_name: str, *, start: bytes = b""
) -> StreamingHttpResponse:
    format_ = FORMATS[format_name]
    stem, extension = format_.file_name.split(".")
    words = (
        selection.samples and "sample",
        selection.status != Status.ACCEPTED and selection.status,
        stem,
        f"{timezone.now():%Y-%m-%d}.{extension}",
    )
    name = "-".join(word for word in words if word)
    response = StreamingHttpResponse(
        chain([start], format_.pieces(selection)),
        content_type=format_.content_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
    if left_out := Contents.of(selection).left_out(format_name):
        response["Left-Out"] = "; ".join(left_out)
    return response
