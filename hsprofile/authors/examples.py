"""Training authors as features. All work on text ends here, so cross-validation does it once for all folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse


class Rows(NamedTuple):
    """Feeds as a classifier sees them."""

    features: sparse.csr_array
    lengths: np.ndarray  # how much each feed says

    def take(self, rows: np.ndarray) -> "Rows":
        return Rows(self.features[rows], self.lengths[rows])

    @classmethod
    def stack(cls, parts: Sequence["Rows"]) -> "Rows":
        features, lengths = zip(*parts, strict=True)
        return cls(sparse.vstack(features, format="csr"), np.concatenate(lengths))


class Examples(NamedTuple):
    """Labelled rows. An author may give several, from shortened or altered copies of their feed."""

    rows: Rows
    authors: np.ndarray
    targets: np.ndarray  # positions among the labels
    weights: np.ndarray

    def of_authors(self, authors: np.ndarray) -> "Examples":
        kept = np.flatnonzero(np.isin(self.authors, authors))
        return Examples(self.rows.take(kept), self.authors[kept], self.targets[kept], self.weights[kept])

    @classmethod
    def stack(cls, parts: Sequence["Examples"]) -> "Examples":
        rows, authors, targets, weights = zip(*parts, strict=True)
        return cls(Rows.stack(rows), np.concatenate(authors), np.concatenate(targets), np.concatenate(weights))


@dataclass(frozen=True)
class TrainingSet:
    """Everything that a profiler's classifier learns from. No row depends on another author's label."""

    classes: np.ndarray
    whole: Examples  # one row an author
    planted: Sequence[Examples] = ()
    shortened: Sequence[Examples] = ()  # from the shortest up

    def of_authors(self, authors: np.ndarray) -> "TrainingSet":
        planted = [examples.of_authors(authors) for examples in self.planted]
        shortened = [examples.of_authors(authors) for examples in self.shortened]
        return TrainingSet(self.classes, self.whole.of_authors(authors), planted, shortened)

    @property
    def counts(self) -> np.ndarray:
        """The authors' summed weight for each label."""
        return np.bincount(self.whole.targets, self.whole.weights, len(self.classes))
