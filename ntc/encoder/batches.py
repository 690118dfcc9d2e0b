"""Groups rows of like length and pads them into arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Row = Mapping[str, Sequence[Any] | Array]
"""One sequence's inputs (and targets, in training) by name. Zero must mean padding in each."""


def pad(rows: Sequence[Row], multiple: int = 1) -> dict[str, Array]:
    """One array of shape (rows, longest, ...) for each name, and the attention mask."""
    columns = {name: [np.asarray(row[name]) for row in rows] for name in rows[0]}
    columns["attention_mask"] = [np.ones_like(ids) for ids in columns["input_ids"]]
    arrays = {}
    for name, column in columns.items():
        width = -(-max(map(len, column)) // multiple) * multiple
        arrays[name] = np.zeros((len(rows), width, *column[0].shape[1:]), column[0].dtype)
        for padded, values in zip(arrays[name], column, strict=True):
            padded[: len(values)] = values
    return arrays


def group_by_length(lengths: Sequence[int], token_budget: int) -> list[list[int]]:
    """Indices of `lengths` in batches that hold at most `token_budget` tokens once padded."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > token_budget:
            batches.append([])
        batches[-1].append(index)
    return batches
