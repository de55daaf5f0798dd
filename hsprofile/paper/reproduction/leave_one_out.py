"""Leave-one-out for all authors from one large forest.

A tree whose bootstrap sample of n - 1 draws misses an author is distributed exactly as a tree grown on the other
n - 1 authors. Those trees therefore are that author's leave-one-out forest, and about 37% of all trees qualify. So
three forests' worth of trees serve every author, where refitting would take n forests.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hsprofile.paper.forest import Forest
from hsprofile.paper.svm import Svm


class LeftOut(NamedTuple):
    """For each author, from a classifier that never saw their label."""

    correct: np.ndarray
    inner_score: np.ndarray  # that forest's out-of-bag accuracy on the other authors: a fair way to choose settings


def forest_votes(forest: Forest, features: sparse.csr_array, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Trees by authors by labels; and trees by authors, true where the tree's sample missed the author."""
    n = len(targets)
    enough = (forest.n_trees + 5 * math.sqrt(forest.n_trees) + 10) / (1 - 1 / n) ** (n - 1)
    grown = forest.grow(features, targets, n_estimators=math.ceil(enough), max_samples=n - 1)
    unseen = np.array([np.bincount(sample, minlength=n) == 0 for sample in grown.estimators_samples_])
    return Forest().adopt(grown).votes(features), unseen


def forest_left_out(forest: Forest, features: sparse.csr_array, targets: np.ndarray) -> LeftOut:
    votes, unseen = forest_votes(forest, features, targets)
    own = unseen & (unseen.cumsum(0) <= forest.n_trees)
    # tally[i, j]: the votes on author j of those trees of i's forest that did not see j either
    tally = np.tensordot(own.astype(float), votes * unseen[:, :, None], (0, 0))
    right = tally.argmax(2) == targets
    return LeftOut(right.diagonal(), (right.sum(1) - right.diagonal()) / (len(targets) - 1))


def svm_left_out(svm: Svm, features: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Whether each author is right, refitting without them."""
    _, kernel = svm.kernel(features)
    everyone = np.arange(len(targets))
    fits = (svm.solve(kernel, targets, np.delete(everyone, author)) for author in everyone)
    return np.array([(kernel[i] @ duals + offsets).argmax() == targets[i] for i, (duals, offsets) in enumerate(fits)])
