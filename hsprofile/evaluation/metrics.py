"""Figures that several commands report."""

import math
from typing import NamedTuple

import numpy as np

N_BINS = 5


class Bin(NamedTuple):
    size: int
    predicted: float
    observed: float


def wilson(accuracy: float, n: int) -> tuple[float, float]:
    """The 95% interval of a proportion (Wilson 1927)."""
    z2 = 1.959964**2
    centre, half = accuracy + z2 / (2 * n), math.sqrt(z2 * (accuracy * (1 - accuracy) / n + z2 / (4 * n * n)))
    return max(0.0, (centre - half) / (1 + z2 / n)), min(1.0, (centre + half) / (1 + z2 / n))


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


def auc(probabilities: np.ndarray, targets: np.ndarray) -> float:
    from sklearn.metrics import roc_auc_score

    return float(
        roc_auc_score(targets, probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities, multi_class="ovr")
    )


def spread(values: list[float] | np.ndarray) -> float:
    """The standard deviation over seeds."""
    return float(np.std(values, ddof=1)) if len(values) > 1 else math.nan


def mean_and_spread(values: list[float] | np.ndarray) -> str:
    return f"{np.mean(values):.3f}" + (f" ± {spread(values):.3f}" if len(values) > 1 else "")
