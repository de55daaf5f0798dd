"""A random forest that scikit-learn grows and numpy runs."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from hsprofile.estimator import Estimator, learned


@dataclass(kw_only=True, eq=False)
class Forest(Estimator):
    """All trees' nodes lie end to end. A leaf is its own child, so every tree can take the same number of steps."""

    n_trees: int = 1000
    max_features: float | str = 0.05  # "sqrt" seldom draws one of the few dense columns among the sparse ones
    seed: int = 0
    roots_: np.ndarray = learned()
    features_: np.ndarray = learned()
    thresholds_: np.ndarray = learned()
    children_: np.ndarray = learned()  # nodes by (left, right)
    values_: np.ndarray = learned()  # nodes by classes
    depth_: int = learned()

    def grow(
        self, features: sparse.csr_array, labels: np.ndarray, weights: np.ndarray | None = None, **overrides: Any
    ) -> Any:
        """scikit-learn's forest with these settings."""
        from sklearn.ensemble import RandomForestClassifier

        settings = {"n_estimators": self.n_trees, "max_features": self.max_features, "random_state": self.seed}
        return RandomForestClassifier(**settings | overrides).fit(dense(features, order="F"), labels, weights)

    def fit(self, features: sparse.csr_array, labels: np.ndarray, sample_weight: np.ndarray | None = None) -> Self:
        return self.adopt(self.grow(features, labels, sample_weight))

    def adopt(self, forest: Any) -> Self:
        """Take over the trees of a fitted scikit-learn forest."""
        trees = [estimator.tree_ for estimator in forest.estimators_]
        sizes = np.array([tree.node_count for tree in trees])
        self.roots_ = (sizes.cumsum() - sizes).astype(np.int32)
        children = np.concatenate([np.c_[tree.children_left, tree.children_right] for tree in trees])
        itself = np.arange(len(children))[:, None]
        self.children_ = np.where(children < 0, itself, children + self.roots_.repeat(sizes)[:, None]).astype(np.int32)
        self.features_ = np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.int32)
        self.thresholds_ = np.concatenate([tree.threshold for tree in trees])
        self.values_ = np.concatenate([tree.value[:, 0] for tree in trees])
        self.depth_ = max(int(tree.max_depth) for tree in trees)
        return self

    def votes(self, features: sparse.csr_array) -> np.ndarray:
        """Trees by authors by classes."""
        values, authors = dense(features), np.arange(features.shape[0])
        nodes = self.roots_[:, None].repeat(len(authors), 1)
        for _ in range(self.depth_):
            nodes = self.children_[nodes, (values[authors, self.features_[nodes]] > self.thresholds_[nodes]).view("u1")]
        return np.asarray(self.values_[nodes])

    def predict_proba(self, features: sparse.csr_array) -> np.ndarray:
        return np.asarray(self.votes(features).mean(0))


def dense(features: sparse.csr_array, order: str = "C") -> np.ndarray:
    """In single precision, which is what scikit-learn's trees compare with their thresholds."""
    return np.asarray(features.astype(np.float32).toarray(order))
