"""The threshold that flags no more than a chosen share of harmless authors."""

import math
from collections.abc import Sequence
from decimal import Context, Decimal
from typing import NamedTuple

import numpy as np

from hsprofile.errors import InputError, option

_TAIL = 0.025  # on each side of a 95% interval
_DIGITS = 6  # significant ones, so that a threshold can be typed


class Cut(NamedTuple):
    """A threshold, and how far it can be trusted. Intervals are at 95%, for other authors like those given."""

    threshold: float
    interval: tuple[float, float]  # holds the threshold that would give exactly the wanted rate
    n_authors: int
    n_flagged: int
    rate_interval: tuple[float, float]  # holds the false-alarm rate that `threshold` really has


def cut_for(probabilities: Sequence[float], false_alarms: float) -> Cut:
    """From the probabilities of harmless authors whom the model was not trained on.

    A new author is as likely to take any rank among these n. So a threshold just above the k-th highest flags them
    with chance k / (n + 1) at most, and the rate that it really has follows Beta(k, n + 1 - k) (Wilks 1941).

    >>> cut_for([n / 100 for n in range(99)], 0.05).threshold
    0.940001
    """
    from scipy.stats import beta, binom

    check_rate(false_alarms)
    highest_first = np.sort(probabilities)[::-1]
    n_authors = len(highest_first)
    rank = math.floor(false_alarms * (n_authors + 1) + 1e-9)
    if rank < 1:
        needed = math.ceil(1 / false_alarms - 1e-9) - 1
        raise InputError(
            f"a rate of {false_alarms:g} needs {needed:,} authors with a verdict, and {n_authors:,} have one"
        )
    threshold = _just_above(highest_first[rank - 1])
    if threshold > 1:
        raise InputError(f"no threshold gives a rate of {false_alarms:g}: too many authors have a probability of 1")

    # The number of these authors above the exact threshold is binomial.
    fewest, most = binom.ppf([_TAIL, 1 - _TAIL], n_authors, false_alarms).astype(int)
    bounded = np.r_[1.0, highest_first, 0.0]
    interval = float(bounded[most + 1]), min(1.0, _just_above(bounded[fewest]))

    n_flagged = int((highest_first >= threshold).sum())
    low = beta.ppf(_TAIL, n_flagged, n_authors + 1 - n_flagged) if n_flagged else 0.0
    high = beta.ppf(1 - _TAIL, n_flagged + 1, n_authors - n_flagged)
    return Cut(threshold, interval, n_authors, n_flagged, (float(low), float(high)))


def check_rate(false_alarms: float) -> None:
    if not 0 < false_alarms < 1:
        raise InputError(f"{option('false_alarms')} must be a fraction above 0 and below 1, not {false_alarms:g}")


def _just_above(probability: float) -> float:
    """The next number with `_DIGITS` significant digits."""
    return float(Context(prec=_DIGITS).next_plus(Decimal(repr(max(float(probability), 1e-300)))))
