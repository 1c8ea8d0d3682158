"""Models as NumPy's zip of arrays, with a version. Loading one runs no code from it."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from extraction.errors import UserError

FORMAT = 1
TIGHT, LOOSE = zipfile.ZIP_LZMA, zipfile.ZIP_DEFLATED
Loaded = TypeVar("Loaded")


def packed(about: dict[str, Any], arrays: dict[str, Any], method: int = TIGHT) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        # A ZipInfo carries no date, so the same model gives the same bytes.
        archive.writestr(zipfile.ZipInfo("about"), json.dumps({"format": FORMAT, **about}), method)
        for name, array in arrays.items():
            np.save(entry := io.BytesIO(), array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), entry.getvalue(), method, 1)
    return file.getvalue()


def unpacked(content: bytes, build: Callable[[dict[str, Any], Any], Loaded]) -> Loaded:
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            about = json.loads(arrays["about"])
            if (found := about.pop("format")) != FORMAT:
                raise UserError(f"The model has format {found}, and this release reads {FORMAT}.")
            return build(about, arrays)
    except (
        ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, lzma.LZMAError, zlib.error
    ):  # fmt: skip
        raise UserError("The model is damaged, or is not one of PPI Curator's.") from None
