"""How far a measured figure may be from the truth."""

import math

import numpy as np


def wilson(share: float, n: float) -> tuple[float, float]:
    """The 95% interval of a proportion among n (Wilson 1927).

    >>> [round(bound, 3) for bound in wilson(0.5, 100)]
    [0.404, 0.596]
    """
    pull = 1.959964**2 / n
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - half), min(1.0, centre + half)


def spread(values: list[float] | np.ndarray) -> float:
    """The standard deviation over seeds."""
    return float(np.std(values, ddof=1)) if len(values) > 1 else math.nan


def mean_and_spread(values: list[float] | np.ndarray) -> str:
    return f"{np.mean(values):.3f}" + (f" ± {spread(values):.3f}" if len(values) > 1 else "")
