"""A profiler joins blocks to a classifier for one language. It is a scikit-learn classifier over feeds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.estimator import Estimator, learned
from hsprofile.features.base import Block, Feed, join
from hsprofile.model.forest import Forest
from hsprofile.model.svm import Svm
from hsprofile.progress import progress

MIN_AUTHORS_PER_LABEL = 2


def canonical(feed: Feed) -> tuple[str, ...]:
    """Trimmed, without blank posts, and sorted, so that neither spacing nor order can move even the last bit of a sum."""
    try:
        if isinstance(feed, str):
            raise TypeError
        posts = tuple(sorted(filter(None, map(str.strip, feed))))
    except TypeError:
        raise InputError("a feed must be a list of strings, one for each post") from None
    if cause := limits.excess(len(posts), max(map(len, posts), default=0), sum(map(len, posts))):
        raise InputError(f"a feed cannot be scored: {cause}")
    return posts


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
        self.classes_, targets = encode_labels(labels)
        for block in progress(self.blocks.values(), "fitting blocks"):
            block.fit(clean)
        self._fit(clean, targets)
        return self

    def features(self, feeds: Sequence[Feed]) -> sparse.csr_array:
        return join([block.transform(feeds) for block in self.blocks.values()])

    def predict_proba(self, feeds: Iterable[Feed]) -> np.ndarray:
        """Feeds by `classes_`."""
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
