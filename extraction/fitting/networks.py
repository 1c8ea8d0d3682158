"""The training loop of every bundled network."""

import logging
import math
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch

from extraction.batching import batches_by_length

log = logging.getLogger(__name__)
Batch = TypeVar("Batch")
_WARM_UP = 0.02


def fit(
    model: torch.nn.Module,
    *,
    batches: Callable[[], Sequence[Batch]],
    loss: Callable[[Batch], torch.Tensor],
    epochs: int,
    rate: float,
    checkpoint: Path | None = None,
    dev_score: Callable[[], float] = lambda: math.nan,
) -> None:
    """Train with a rate that falls to zero, resuming from `checkpoint` if there is one."""
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, rate, (0.9, 0.95), weight_decay=0.02, fused=True)
    done = 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["epochs"]
    for epoch in range(done, epochs):
        epoch_batches = batches()
        model.train()
        for step in range(len(epoch_batches)):
            progress = (epoch + step / len(epoch_batches)) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(progress / _WARM_UP, 1 - progress)
            optimizer.zero_grad()
            torch.autograd.backward(loss(epoch_batches[step]))
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
        model.eval()
        if checkpoint:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save({**state, "epochs": epoch + 1}, checkpoint)
            with torch.no_grad():
                log.info(
                    "%s, epoch %d of %d: %.4f", checkpoint.stem, epoch + 1, epochs, dev_score()
                )


def shuffled_batches(lengths: Sequence[int], words_per_batch: int) -> list[list[int]]:
    """Batches of similar length that differ from one epoch to the next."""
    jittered = [length + random.uniform(-1.5, 1.5) for length in lengths]
    batches = batches_by_length([max(1, length) for length in jittered], words_per_batch)
    return random.sample(batches, len(batches))
