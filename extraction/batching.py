from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from extraction.errors import UserError

Item = TypeVar("Item")


def in_batches(
    items: Iterable[Item], size: int, weight: Callable[[Item], int] = lambda _: 1
) -> Iterator[list[Item]]:
    """Where a file breaks off, the records before the break are still handed over."""
    batch, total = list[Item](), 0
    try:
        for item in items:
            batch.append(item)
            if (total := total + weight(item)) >= size:
                yield batch
                batch, total = [], 0
    except UserError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def batches_by_length(lengths: Sequence[float], words_per_batch: int) -> list[list[int]]:
    """Indices grouped by similar length, so that little work is spent on padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > words_per_batch:
            batches.append([])
        batches[-1].append(index)
    return batches


def padded(rows: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    table = np.zeros((len(rows), max(map(len, rows))), np.int64)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return table
