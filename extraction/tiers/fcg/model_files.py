"""Word models and counts as archives of arrays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from extraction.tiers.fcg.couplings import Couplings
from extraction.tiers.fcg.fcd_model import FcdDesign, FcdModel, Projection
from extraction.tiers.fcg.lexical_model import LexicalModel
from extraction.tiers.fcg.word_model import WordModel
from extraction.tiers.model_archives import LOOSE, packed, unpacked

_ROWS_AT_ONCE = 20_000


def model_as_bytes(model: WordModel) -> bytes:
    about: dict[str, Any] = {
        name: getattr(model, name) for name in ("slopes", "bias", "best_threshold", "documents")
    }
    arrays: dict[str, Any] = {}
    if lexical := model.lexical:
        about["lexical"] = {"sets": lexical.sets, "bias": lexical.bias}
        arrays |= {"vocabulary": lexical.vocabulary, "weights": lexical.weights}
    if fcd := model.fcd:
        about["fcd"] = {"design": fcd.design, "bias": fcd.bias}
        arrays |= _count_arrays(fcd.couplings) | fcd.projection._asdict()
        arrays |= {"used": fcd.cdfs, "support": fcd.support, "coefficients": fcd.coefficients}
    return packed(about, arrays)


def model_from(content: bytes) -> WordModel:
    def build(about: dict[str, Any], arrays: Mapping[str, Any]) -> WordModel:
        lexical = fcd = None
        if part := about.pop("lexical", None):
            sets = tuple(part["sets"])
            lexical = LexicalModel(sets, arrays["vocabulary"], arrays["weights"], part["bias"])
        if part := about.pop("fcd", None):
            edfs, *rest = part["design"]
            fcd = FcdModel(
                FcdDesign(tuple(edfs), *rest),
                _counts(arrays),
                arrays["used"],
                Projection(arrays["axes"], arrays["centre"]),
                arrays["support"],
                arrays["coefficients"],
                part["bias"],
            )
        return WordModel(lexical, fcd, **about)

    return unpacked(content, build)


def counts_as_bytes(couplings: Couplings) -> bytes:
    """Packed lightly, for counts that are still being added to."""
    return packed({}, _count_arrays(couplings), LOOSE)


def counts_from(content: bytes) -> Couplings:
    return unpacked(content, lambda _, arrays: _counts(arrays))


def _count_arrays(couplings: Couplings) -> dict[str, Any]:
    """A bit for each cell, and the counts byte by byte, pack best."""
    table = couplings.together.sorted_indices()
    seen = csr_array((np.ones(table.nnz, bool), table.indices, table.indptr), table.shape)
    starts = range(0, max(table.shape[0], 1), _ROWS_AT_ONCE)
    bits = [np.packbits(seen[start : start + _ROWS_AT_ONCE].toarray(), axis=1) for start in starts]
    names = ("edfs", "cdfs", "examples", "edf_counts", "cdf_counts")
    return {name: getattr(couplings, name) for name in names} | {
        "seen": np.concatenate(bits),
        "together": table.data.astype("<i4").view(np.uint8).reshape(-1, 4).T.copy(),
    }


def _counts(arrays: Mapping[str, Any]) -> Couplings:
    edfs, cdfs, bits = arrays["edfs"], arrays["cdfs"], arrays["seen"]
    starts = range(0, max(len(edfs), 1), _ROWS_AT_ONCE)
    parts = [csr_array(np.unpackbits(bits[at : at + _ROWS_AT_ONCE], 1, len(cdfs))) for at in starts]
    seen, values = vstack(parts, "csr"), arrays["together"].T.copy().view("<i4").ravel()
    together = csr_array((values, seen.indices, seen.indptr), (len(edfs), len(cdfs)))
    totals = arrays["edf_counts"], arrays["cdf_counts"]
    return Couplings(edfs, cdfs, int(arrays["examples"]), *totals, together)
