"""Strings as arrays, so that numpy can do for all of them at once what Python would do for each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np


class Numbering:
    """Numbers distinct strings in order of appearance, going on from those that it already knows.

    >>> Numbering().number(["to", "be", "or", "not", "to", "be"]).tolist()
    [0, 1, 2, 3, 0, 1]
    """

    def __init__(self, known: "Numbering | None" = None) -> None:
        positions = known._positions if known else {}
        self._positions: dict[str, int] = defaultdict(count(len(positions)).__next__, positions)

    def number(self, items: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self._positions.__getitem__, items), np.int32)

    def distinct(self) -> list[str]:
        return list(self._positions)


def number(items: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct items in order of appearance, and each item's position among them."""
    numbering = Numbering()
    ids = numbering.number(items)
    return numbering.distinct(), ids


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def lengths_of(items: Sequence[Sequence[object]]) -> np.ndarray:
    return np.fromiter(map(len, items), np.int64, len(items))


def starts_of(lengths: np.ndarray) -> np.ndarray:
    """Where each stretch starts, when stretches of these lengths lie end to end."""
    return np.asarray(lengths.cumsum() - lengths)


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for each pair, end to end.

    >>> spans(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    shifts = np.repeat(starts - starts_of(lengths), lengths)
    return np.asarray(np.arange(len(shifts)) + shifts)


def run_sums(values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The sum of each run of values, for runs of these lengths. A sum's last bit does not depend on the other runs.

    >>> run_sums(np.array([1, 2, 3]), np.array([2, 0, 1])).tolist()
    [3, 0, 3]
    """
    sums = np.zeros(len(lengths), values.dtype)
    filled = lengths > 0  # reduceat would give an empty run the next run's first value
    sums[filled] = np.add.reduceat(values, starts_of(lengths)[filled])
    return sums
