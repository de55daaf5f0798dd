"""Figures that several commands report."""

import math
from typing import NamedTuple

import numpy as np

N_BINS = 5


class Bin(NamedTuple):
    size: int
    predicted: float
    observed: float


def wilson(share: float, n: float) -> tuple[float, float]:
    """The 95% interval of a proportion among n (Wilson 1927).

    >>> [round(bound, 3) for bound in wilson(0.5, 100)]
    [0.404, 0.596]
    """
    pull = 1.959964**2 / n
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - half), min(1.0, centre + half)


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


def spread(values: list[float] | np.ndarray) -> float:
    """The standard deviation over seeds."""
    return float(np.std(values, ddof=1)) if len(values) > 1 else math.nan


def mean_and_spread(values: list[float] | np.ndarray) -> str:
    return f"{np.mean(values):.3f}" + (f" ± {spread(values):.3f}" if len(values) > 1 else "")
