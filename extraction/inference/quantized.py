"""Quick ways to multiply by a layer's weights, for inference."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, linear

Product = Callable[[Tensor], Tensor]
_LARGEST_WEIGHT = 63  # AVX2 adds two products in 16 bits, which larger ones would overflow
_ROUND_ROWS = 128  # oneDNN keeps memory for each shape that it has seen


def product_with(weights: Tensor, bias: Tensor, bound: float | None = None) -> Product:
    """A linear layer. Inputs known to lie within `bound` take half the time on x86, as bytes.

    The scale is fixed, so that a row's result does not depend on the rest of its batch.
    """
    if bound is None or not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return partial(linear, weight=weights, bias=bias)
    step, steps = bound / 127, weights.abs().amax(dim=1).clamp(min=1e-9) / _LARGEST_WEIGHT
    packed = torch.ops.onednn.qlinear_prepack((weights / steps[:, None]).round().char(), None)
    layer = (packed, steps, torch.zeros_like(steps).long(), bias)
    as_floats = (1.0, 0, torch.float32, "none", (), "")

    def product(inputs: Tensor) -> Tensor:
        count, width = inputs.shape
        rows = torch.zeros(count + -count % _ROUND_ROWS, width, dtype=torch.uint8)
        rows[:count] = torch.add(128.5, inputs, alpha=1 / step)  # the cast rounds down
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(rows, step, 128, *layer, *as_floats)
        return outputs[:count]

    return product


def sparse_product(rows: Tensor, tables: Tensor, chosen: Tensor | None = None) -> Tensor:
    """Each row times `tables[chosen[i]]`, or the first table, where most of `rows` is zero."""
    row, column = rows.nonzero().T
    starts = torch.searchsorted(row.contiguous(), torch.arange(len(rows)))
    lines = column if chosen is None else chosen[row] * rows.shape[1] + column
    return embedding_bag(
        lines, tables.flatten(0, 1), starts, mode="sum", per_sample_weights=rows[row, column]
    )
