"""Muon for a network's matrices and Adam for the rest: the same loss from far fewer words."""

import torch
from torch import Tensor, nn

_MOMENTUM, _WARM_UP, _DECAY = 0.9, 0.03, 0.1
_SMALLEST_MATRIX = 32


class Optimiser:
    """torch's own Muon multiplies in bfloat16, which is very slow on most processors."""

    def __init__(
        self, model: nn.Module, rate: float, pretrained: nn.Module, gentle_rate: float
    ) -> None:
        """`pretrained` is a part of `model`. Adam trained it, and goes on at `gentle_rate`."""
        tables = {id(one.weight) for one in model.modules() if isinstance(one, nn.Embedding)}
        gentle = {id(one): one for one in pretrained.parameters()}
        self._all = list(model.parameters())
        own = [one for one in self._all if id(one) not in gentle]
        self._matrices = [one for one in own if id(one) not in tables and _is_matrix(one)]
        self._speeds = [torch.zeros_like(one) for one in self._matrices]
        rest = [one for one in own if id(one) in tables or not _is_matrix(one)]
        groups = [{"params": rest}, {"params": list(gentle.values())}]
        self._adam = torch.optim.AdamW(groups, rate, (0.9, 0.98), weight_decay=0, fused=True)
        self._rates = rate, gentle_rate

    def step(self, progress: float) -> None:
        """The rate rises quickly, and falls to zero as `progress` nears 1."""
        share = min(progress / _WARM_UP + 0.02, 1, 1.2 * (1 - progress))
        for group, highest in zip(self._adam.param_groups, self._rates, strict=True):
            group["lr"] = share * highest
        rate = share * self._rates[0]
        nn.utils.clip_grad_norm_(self._all, 1.0)
        self._adam.step()
        with torch.no_grad():
            for matrix, speed in zip(self._matrices, self._speeds, strict=True):
                if matrix.grad is not None:
                    speed.lerp_(matrix.grad, 1 - _MOMENTUM)
                    update = _orthogonal(matrix.grad.lerp(speed, _MOMENTUM))
                    matrix.mul_(1 - rate * _DECAY)
                    matrix.sub_(update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)
        for one in self._all:
            one.grad = None


def _is_matrix(weights: Tensor) -> bool:
    return weights.ndim == 2 and min(weights.shape) >= _SMALLEST_MATRIX


def _orthogonal(matrix: Tensor) -> Tensor:
    """With its singular values near 1, by Newton-Schulz steps on the smaller Gram matrix."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    gram, total = matrix @ matrix.T, None
    for number in range(5):
        factor = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        factor.diagonal().add_(3.4445)
        total = factor if total is None else factor @ total
        if number < 4:
            gram = factor @ gram @ factor
    assert total is not None
    return total @ matrix
