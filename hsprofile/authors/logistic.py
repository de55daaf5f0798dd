"""The linear profiler's two fits: its weights, and their calibration for each length of feed."""

from typing import NamedTuple

import numpy as np

from hsprofile.authors.calibration import fit_scaling, inner_folds
from hsprofile.authors.examples import Examples, TrainingSet


class Plane(NamedTuple):
    weights: np.ndarray  # features by labels
    intercepts: np.ndarray


def solve(training: TrainingSet, cost: float) -> Plane:
    """L2-penalised logistic regression, in which each label's authors weigh the same in all."""
    from sklearn.linear_model import LogisticRegression

    shown = Examples.stack([training.whole, *training.planted])
    evening = training.counts.mean() / training.counts
    # By the author's own label: a planted copy must not weigh as much as one of a few real spreaders.
    own_targets = training.whole.targets[np.searchsorted(training.whole.authors, shown.authors)]
    regression = LogisticRegression(C=cost, max_iter=1000)
    regression.fit(shown.rows.features, shown.targets, shown.weights * evening[own_targets])
    signs = np.array([-0.5, 0.5]) if len(training.classes) == 2 else 1  # scikit-learn keeps one row for two labels
    return Plane(regression.coef_.T * signs, regression.intercept_ * signs)


def calibrate(training: TrainingSet, cost: float, seed: int) -> dict[int, tuple[float, np.ndarray]]:
    """The slope and the offsets that turn scores into probabilities, by rising length of feed."""
    cuts = [*training.shortened, training.whole]
    scalings = {}
    for cut, scores in zip(cuts, _held_out_scores(training, cuts, cost, seed), strict=True):
        length = max(1, int(np.median(cut.rows.lengths)))
        scalings[length] = fit_scaling(scores, cut.targets, cut.weights)
    return dict(sorted(scalings.items()))


def _held_out_scores(training: TrainingSet, cuts: list[Examples], cost: float, seed: int) -> list[np.ndarray]:
    """Each cut's scores, by fits that never saw the row's author."""
    authors = training.whole.authors
    unshortened = TrainingSet(training.classes, training.whole, training.planted)
    held_out = [np.zeros((len(cut.authors), len(training.classes))) for cut in cuts]
    for seen, unseen in inner_folds(training.whole.targets, seed):
        plane = solve(unshortened.of_authors(authors[seen]), cost)
        for cut, scores in zip(cuts, held_out, strict=True):
            rows = np.flatnonzero(np.isin(cut.authors, authors[unseen]))
            scores[rows] = cut.rows.features[rows] @ plane.weights + plane.intercepts
    return held_out
