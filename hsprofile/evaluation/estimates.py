"""Cross-validation's figures, each with a 95% interval for the luck of which authors were sampled.

Every interval is Wilson's, for the number of authors that gives a proportion the figure's variance. Unlike a
bootstrap's, it does not shrink to nothing when a few authors all happen to be right.
"""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from hsprofile.evaluation.crossval import OutOfFold
from hsprofile.evaluation.metrics import calibration_error
from hsprofile.uncertainty import wilson


class Estimate(NamedTuple):
    by_repeat: list[float]
    interval: tuple[float, float] | None


def estimates(result: OutOfFold, targets: np.ndarray, positive: int | None) -> dict[str, Estimate]:
    """By name. Without a `positive` label, AUC and average precision are means over each label against the rest."""
    counts = np.bincount(targets)
    ranked = list(range(len(counts))) if positive is None else [positive]
    n_positive = int(counts[ranked].min())
    is_label = targets[:, None] == ranked

    right = result.verdicts == targets
    balanced = [float(np.mean(np.bincount(targets, repeat) / counts)) for repeat in right]
    aucs = [float(roc_auc_score(is_label, repeat[:, ranked])) for repeat in result.probabilities]
    precisions = [float(average_precision_score(is_label, repeat[:, ranked])) for repeat in result.probabilities]
    return {
        "accuracy": _estimate(right.mean(1).tolist(), len(targets)),
        "AUC": _estimate(aucs, _auc_sample_size(float(np.mean(aucs)), n_positive, len(targets) - n_positive)),
        "calibration error": Estimate([calibration_error(repeat, targets) for repeat in result.probabilities], None),
        "balanced accuracy": _estimate(balanced, len(counts) ** 2 / (1 / counts).sum()),
        "average precision": _estimate(precisions, n_positive),
    }


def _estimate(by_repeat: list[float], n_authors: float) -> Estimate:
    return Estimate(by_repeat, wilson(float(np.mean(by_repeat)), n_authors))


def _auc_sample_size(auc: float, n_positive: int, n_negative: int) -> float:
    """auc (1 - auc) over the variance that Hanley and McNeil (1982) give an AUC."""
    inflation = 1 + (n_positive - 1) * (1 - auc) / (2 - auc) + (n_negative - 1) * auc / (1 + auc)
    return n_positive * n_negative / inflation
