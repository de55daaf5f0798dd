"""The linear SVM that the paper compared its forest with."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from hsprofile.authors.calibration import fit_scaling, inner_folds, softmax
from hsprofile.estimator import Estimator, learned


@dataclass(kw_only=True, eq=False)
class Svm(Estimator):
    """One label against the rest, on columns scaled to a range of 1 so that dense and binary blocks can be mixed."""

    cost: float = 1.0
    seed: int = 0
    weights_: np.ndarray = learned()
    offsets_: np.ndarray = learned()

    def fit(self, features: sparse.csr_array, labels: np.ndarray, sample_weight: np.ndarray | None = None) -> Self:
        scales, kernel = self.kernel(features)
        held_out = np.zeros((len(labels), labels.max() + 1))
        for train, test in inner_folds(labels, self.seed):
            duals, offsets = self.solve(kernel, labels, train, sample_weight)
            held_out[test] = kernel[test] @ duals + offsets
        slope, shifts = fit_scaling(held_out, labels, sample_weight)
        duals, offsets = self.solve(kernel, labels, np.arange(len(labels)), sample_weight)
        self.weights_, self.offsets_ = slope * scales[:, None] ** 2 * (features.T @ duals), slope * offsets + shifts
        return self

    def predict_proba(self, features: sparse.csr_array) -> np.ndarray:
        return softmax(features @ self.weights_ + self.offsets_)

    @staticmethod
    def kernel(features: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
        """Each column's scale, and the scaled authors' inner products."""
        values = features.toarray()
        ranges = np.ptp(values, axis=0)
        scales = 1 / np.where(ranges > 0, ranges, np.inf)
        values *= scales
        return scales, values @ values.T

    def solve(
        self, kernel: np.ndarray, labels: np.ndarray, train: np.ndarray, weights: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Dual coefficients, as authors by labels and zero outside `train`, and offsets."""
        from sklearn.svm import SVC

        duals, offsets = np.zeros((len(labels), labels.max() + 1)), np.zeros(labels.max() + 1)
        weights = None if weights is None else weights[train]
        for label in range(len(offsets)):
            machine = SVC(C=self.cost, kernel="precomputed").fit(
                kernel[np.ix_(train, train)], labels[train] == label, weights
            )
            duals[train[machine.support_], label], offsets[label] = machine.dual_coef_[0], machine.intercept_[0]
        return duals, offsets
