"""The paper's way: one row of features an author, into a forest or an SVM."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse

from hsprofile.authors.examples import Rows, TrainingSet
from hsprofile.authors.profiler import Profiler


class Classifier(Protocol):
    def fit(self, features: sparse.csr_array, labels: np.ndarray, sample_weight: np.ndarray | None = None) -> object:
        """`labels` are whole numbers from 0."""

    def predict_proba(self, features: sparse.csr_array) -> np.ndarray:
        """Rows by labels."""


@dataclass(kw_only=True, eq=False)
class PlainProfiler(Profiler):
    """Any classifier over the blocks' features, with its probabilities as they come."""

    classifier: Classifier

    def classify(self, rows: Rows) -> np.ndarray:
        return self.classifier.predict_proba(rows.features)

    def _learn(self, training: TrainingSet) -> None:
        whole = training.whole
        is_weighted = (whole.weights != 1).any()  # a forest draws its samples differently when given any weights
        self.classifier.fit(whole.rows.features, whole.targets, whole.weights if is_weighted else None)
