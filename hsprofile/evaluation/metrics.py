"""Figures that several commands report."""

from typing import NamedTuple

import numpy as np

N_BINS = 5


class Bin(NamedTuple):
    size: int
    predicted: float
    observed: float


def reliability(probabilities: np.ndarray, outcomes: np.ndarray) -> list[Bin]:
    """Five bins with equal counts of authors, by rising probability."""
    groups = np.array_split(np.argsort(probabilities, kind="stable"), N_BINS)
    return [Bin(len(g), float(probabilities[g].mean()), float(outcomes[g].mean())) for g in groups if len(g)]


def calibration_error(probabilities: np.ndarray, targets: np.ndarray) -> float:
    """The mean gap between promised and observed rates: of the second label if there are two, else of the likeliest."""
    if probabilities.shape[1] == 2:
        bins = reliability(probabilities[:, 1], targets == 1)
    else:
        bins = reliability(probabilities.max(1), probabilities.argmax(1) == targets)
    return sum(each.size * abs(each.predicted - each.observed) for each in bins) / len(targets)
