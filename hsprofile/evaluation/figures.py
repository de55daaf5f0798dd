"""What `evaluate` says of a run beside its accuracy, and of one run against another."""

import math
from typing import NamedTuple

import numpy as np

from hsprofile.evaluation.official import MISSING, NO_VERDICT, Outcome
from hsprofile.labels import meaning


class Retrieval(NamedTuple):
    """How well one label is found. A figure with nobody to count is NaN."""

    precision: float
    recall: float
    f1: float


class Comparison(NamedTuple):
    only_first: int  # authors whom the first run has right and the second wrong
    only_second: int
    p_value: float


def retrieval(outcome: Outcome, label: str) -> Retrieval:
    have, given = outcome.true == label, outcome.predicted == label
    found = int((have & given).sum())
    n_have, n_given = int(have.sum()), int(given.sum())
    return Retrieval(_ratio(found, n_given), _ratio(found, n_have), _ratio(2 * found, n_have + n_given))


def balanced_accuracy(outcome: Outcome) -> float:
    """The mean of the true labels' recalls."""
    return float(np.mean([retrieval(outcome, label).recall for label in np.unique(outcome.true)]))


def majority_baseline(outcome: Outcome) -> float:
    """The accuracy of giving everyone the commonest label."""
    _, counts = np.unique(outcome.true, return_counts=True)
    return float(counts.max() / counts.sum())


def auc(outcome: Outcome, positive: str) -> float:
    """Over the authors who have a probability. NaN if they all have one label, or it is not that of `positive`."""
    from sklearn.metrics import roc_auc_score

    scored = ~np.isnan(outcome.probabilities)
    is_positive = outcome.true[scored] == positive
    if is_positive.all() or not is_positive.any() or not _is_probability_of(outcome, positive):
        return math.nan
    return float(roc_auc_score(is_positive, outcome.probabilities[scored]))


def compare(first_right: np.ndarray, second_right: np.ndarray) -> Comparison:
    """McNemar's exact test: were the runs equally good, each would win half of the authors on whom they differ."""
    from scipy.stats import binomtest

    only_first = int((first_right & ~second_right).sum())
    only_second = int((second_right & ~first_right).sum())
    n_differing = only_first + only_second
    return Comparison(only_first, only_second, binomtest(only_first, n_differing).pvalue if n_differing else 1.0)


def _is_probability_of(outcome: Outcome, positive: str) -> bool:
    """A table does not say. Label 1 is the default; any other must have gone to the authors with the highest ones."""
    if meaning(positive) == "1":
        return True
    flagged = outcome.probabilities[outcome.predicted == positive]
    cleared = outcome.probabilities[~np.isin(outcome.predicted, [positive, MISSING, NO_VERDICT])]
    return bool(flagged.min(initial=1) >= cleared.max(initial=0))


def _ratio(part: int, whole: int) -> float:
    return part / whole if whole else math.nan
