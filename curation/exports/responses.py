"""An export as a download, for the page and for the API."""

from hashlib import sha256
from itertools import chain
from tempfile import SpooledTemporaryFile
from wsgiref.util import FileWrapper

from django.http import StreamingHttpResponse
from django.utils import timezone

from curation.exports.formats import FORMATS, Contents
from curation.exports.selection import Selection
from curation.models.relations import Status

_MOST_IN_MEMORY, _BLOCK = 5_000_000, 65_536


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


def finish_before_sending(response: StreamingHttpResponse) -> None:
    """A failure while it is written is then an error page, and a later one a short download."""
    file, digest = SpooledTemporaryFile(_MOST_IN_MEMORY), sha256()  # noqa: SIM115 - sending closes it
    for piece in response:
        file.write(piece)
        digest.update(piece)
    response["Content-Length"] = file.tell()
    # Some versions of Chrome call a short download complete unless it has a tag.
    response["ETag"] = f'"{digest.hexdigest()}"'
    # A proxy that compressed it would drop the length. nginx heeds only the second header.
    response["Cache-Control"], response["Content-Encoding"] = "no-transform", "identity"
    file.seek(0)
    response.streaming_content = FileWrapper(file, _BLOCK)
