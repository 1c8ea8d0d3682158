import torch
from torch import Tensor


def dropped(states: Tensor, rate: float) -> Tensor:
    """Dropout with one mask for all the words of a sentence: random numbers are slow to draw."""
    if not rate:
        return states
    shape = len(states), *[1] * (states.ndim - 2), states.shape[-1]
    return states * ((torch.rand(shape) > rate) / (1 - rate))
