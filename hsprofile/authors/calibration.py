"""Scores to probabilities."""

from collections.abc import Iterator

import numpy as np

_FOLDS, _FOLDS_OF_MANY = 10, 5
_MANY = 200  # authors of each label, from which a fit on four fifths of them is much like one on all
_MIN_SLOPE = 1e-3  # a score that does not help is all but ignored, and never turned round


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def inner_folds(targets: np.ndarray, seed: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Training and held-out authors. A calibrator must see scores of authors whom the classifier has not."""
    from sklearn.model_selection import StratifiedKFold

    n_rarest = np.bincount(targets).min()
    n_folds = _FOLDS_OF_MANY if n_rarest >= _MANY else min(_FOLDS, n_rarest)
    yield from StratifiedKFold(n_folds, shuffle=True, random_state=seed).split(targets, targets)


def fit_scaling(scores: np.ndarray, targets: np.ndarray, weights: np.ndarray | None = None) -> tuple[float, np.ndarray]:
    """The slope and the offsets for which softmax(slope * scores + offsets) has the least cross-entropy.

    Targets are smoothed as in Platt (1999), so a few well-separated authors do not yield certainty: with n authors
    in a class and k classes, its authors are taken to be in it with probability (n + 1) / (n + k).
    """
    from scipy.optimize import minimize

    n_classes = scores.shape[1]
    class_sizes = np.bincount(targets)[targets, None]
    wanted = (np.eye(n_classes)[targets] * class_sizes + 1) / (class_sizes + n_classes)
    row_weights = 1.0 if weights is None else weights[:, None] / weights.mean()

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        probabilities = softmax(parameters[0] * scores + parameters[1:])
        loss = -(row_weights * wanted * np.log(probabilities + 1e-300)).sum()
        errors = row_weights * (probabilities - wanted)
        return loss, np.r_[(errors * scores).sum(), errors.sum(0)]

    bounds = [(_MIN_SLOPE, None), *[(None, None)] * n_classes]
    start = np.r_[1.0, np.zeros(n_classes)]
    best = minimize(loss_and_gradient, start, jac=True, bounds=bounds).x
    return float(best[0]), best[1:]
