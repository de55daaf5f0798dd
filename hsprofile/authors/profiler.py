"""A profiler joins blocks to a classifier for one language. It is a scikit-learn classifier over feeds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from hsprofile.authors.blocks.base import Block, join
from hsprofile.authors.feed import Feed, canonical
from hsprofile.errors import InputError
from hsprofile.estimator import Estimator, learned
from hsprofile.paper.forest import Forest
from hsprofile.paper.svm import Svm
from hsprofile.progress import progress

MIN_AUTHORS_PER_LABEL = 2


def encode_labels(labels: Iterable[Any]) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels, sorted, and each author's position among them."""
    classes, targets, counts = np.unique(list(labels), return_inverse=True, return_counts=True)
    if len(counts) < 2 or counts.min() < MIN_AUTHORS_PER_LABEL:
        found = ", ".join(f"{n} labelled {label}" for label, n in zip(classes[:10], counts, strict=False))
        raise InputError(f"training needs two labels or more, with {MIN_AUTHORS_PER_LABEL} authors each: found {found}")
    return classes, targets


@dataclass(kw_only=True, eq=False)
class Profiler(Estimator, ABC):
    blocks: dict[str, Block]
    classes_: np.ndarray = learned()

    def fit(self, feeds: Iterable[Feed], labels: Any) -> Self:
        clean = [canonical(feed) for feed in feeds]
        classes, targets = encode_labels(labels)
        if len(targets) != len(clean):
            raise InputError(f"there are {len(clean)} feeds but {len(targets)} labels")
        self.classes_ = classes
        for block in progress(self.blocks.values(), "fitting blocks"):
            block.fit(clean)
        self._fit(clean, targets)
        return self

    def features(self, feeds: Sequence[Feed]) -> sparse.csr_array:
        return join([block.transform(feeds) for block in self.blocks.values()])

    def predict_proba(self, feeds: Iterable[Feed]) -> np.ndarray:
        """Feeds by `classes_`."""
        self._check_fitted()
        clean = [canonical(feed) for feed in feeds]
        return self._probabilities(clean) if clean else np.empty((0, len(self.classes_)))

    def predict(self, feeds: Iterable[Feed]) -> np.ndarray:
        return np.asarray(self.classes_[self.predict_proba(feeds).argmax(1)])

    def score(self, feeds: Iterable[Feed], labels: Any) -> float:
        """Accuracy."""
        return float(np.mean(self.predict(feeds) == np.asarray(labels)))

    @abstractmethod
    def _fit(self, feeds: Sequence[Feed], targets: np.ndarray) -> None:
        """Fit the classifier. `targets` are positions in `classes_`."""

    @abstractmethod
    def _probabilities(self, feeds: Sequence[Feed]) -> np.ndarray: ...

    def _parts(self) -> dict[str, Estimator]:
        return super()._parts() | dict(self.blocks)


@dataclass(kw_only=True, eq=False)
class PlainProfiler(Profiler):
    """The paper's way: one row of features an author, into a forest or an SVM."""

    classifier: Forest | Svm

    def _fit(self, feeds: Sequence[Feed], targets: np.ndarray) -> None:
        self.classifier.fit(self.features(feeds), targets)

    def _probabilities(self, feeds: Sequence[Feed]) -> np.ndarray:
        return self.classifier.predict_proba(self.features(feeds))
