"""Scores to probabilities."""

from collections.abc import Iterator

import numpy as np

_FOLDS = 10


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def inner_folds(targets: np.ndarray, seed: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Training and held-out authors. A calibrator must see scores of authors whom the classifier has not."""
    from sklearn.model_selection import StratifiedKFold

    folds = StratifiedKFold(min(_FOLDS, np.bincount(targets).min()), shuffle=True, random_state=seed)
    yield from folds.split(targets, targets)


def fit_scaling(scores: np.ndarray, targets: np.ndarray, *, offsets: bool) -> tuple[float, np.ndarray]:
    """The slope and the offsets for which softmax(slope * scores + offsets) fits best.

    Targets are smoothed as in Platt (1999), so a few well-separated authors do not yield certainty.
    """
    from scipy.optimize import minimize

    n_classes, counts = scores.shape[1], np.bincount(targets)[targets, None]
    wanted = (np.eye(n_classes)[targets] * counts + 1) / (counts + n_classes)

    def loss(x: np.ndarray) -> tuple[float, np.ndarray]:
        probabilities = softmax(x[0] * scores + x[1:])
        error = probabilities - wanted
        return -(wanted * np.log(probabilities + 1e-300)).sum(), np.r_[(error * scores).sum(), error.sum(0)]

    bounds = [(1e-3, None), *[(None, None) if offsets else (0, 0)] * n_classes]
    best = minimize(loss, np.r_[1.0, np.zeros(n_classes)], jac=True, bounds=bounds).x
    return float(best[0]), best[1:]
