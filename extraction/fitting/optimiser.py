"""Muon for a network's matrices and Adam for the rest: the same loss from far fewer words."""

import torch
from torch import Tensor, nn

from extraction.tiers.learned.layers import in_bfloat16

_MOMENTUM, _WARM_UP, _DECAY = 0.9, 0.03, 0.1
_GENTLE = 0.3
_SMALLEST_MATRIX = 32


class Optimiser:
    """torch's own Muon always multiplies in bfloat16, which is very slow on most processors."""

    def __init__(self, model: nn.Module, rate: float, pretrained: nn.Module | None = None) -> None:
        """`pretrained` is a part of `model`, which learns more slowly and forgets nothing."""
        tables = {id(one.weight) for one in model.modules() if isinstance(one, nn.Embedding)}
        self._gentle = {id(one) for one in pretrained.parameters()} if pretrained else set()
        self._all = [one for one in model.parameters() if one.requires_grad]
        self._matrices = [one for one in self._all if id(one) not in tables and _is_matrix(one)]
        self._speeds = [torch.zeros_like(one) for one in self._matrices]
        rest = [one for one in self._all if id(one) in tables or not _is_matrix(one)]
        self._adam = torch.optim.AdamW(rest, rate, (0.9, 0.98), weight_decay=0, fused=True)
        self._rate = rate

    def step(self, progress: float) -> None:
        """The rate rises quickly, and falls to zero as `progress` nears 1."""
        rate = self._rate * min(progress / _WARM_UP + 0.02, 1, 1.2 * (1 - progress))
        nn.utils.clip_grad_norm_(self._all, 1.0)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad(), in_bfloat16(is_training=True):
            for matrix, speed in zip(self._matrices, self._speeds, strict=True):
                assert matrix.grad is not None
                speed.lerp_(matrix.grad, 1 - _MOMENTUM)
                update = _orthogonal(matrix.grad.lerp(speed, _MOMENTUM))
                share, decay = (_GENTLE, 0) if id(matrix) in self._gentle else (1, _DECAY)
                matrix.mul_(1 - rate * decay)
                matrix.sub_(update, alpha=share * rate * 0.2 * max(matrix.shape) ** 0.5)
        for one in self._all:
            one.grad = None


def _is_matrix(weights: Tensor) -> bool:
    return weights.ndim == 2 and min(weights.shape) >= _SMALLEST_MATRIX


def _orthogonal(matrix: Tensor) -> Tensor:
    """With its singular values near 1, by Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        factor = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, factor, matrix, beta=3.4445)
    return matrix
