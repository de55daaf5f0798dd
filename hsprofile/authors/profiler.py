"""A profiler joins blocks to a classifier for one language. It is a scikit-learn classifier over feeds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from hsprofile.authors.batch import Batch
from hsprofile.authors.blocks.base import Block, join
from hsprofile.authors.examples import Examples, Rows, TrainingSet
from hsprofile.authors.feed import Feed
from hsprofile.authors.targets import encode_labels, label_array, weight_array
from hsprofile.errors import InputError
from hsprofile.estimator import Estimator, learned, unsaved
from hsprofile.io.author import clean_label
from hsprofile.labels import meaning
from hsprofile.progress import progress

if TYPE_CHECKING:
    from hsprofile.authors.explanation import Explanation
    from hsprofile.authors.model import Model

_FEEDS_PER_BATCH = 100


@dataclass(kw_only=True, eq=False)
class Profiler(Estimator, ABC):
    """Fitting has two stages: `prepare` reads the text, and `learn` fits the classifier to the labels."""

    blocks: dict[str, Block]
    name: str | None = unsaved()  # a saved model keeps the recipe's name and the language in its manifest
    lang: str | None = unsaved()
    classes_: np.ndarray = learned()
    counts_: np.ndarray | None = learned()  # training authors by label; None in models whose cut ignores them

    def fit(self, X: Iterable[Feed], y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from a list of feeds and their labels. An author whose weight is 0 is left out."""
        return self.learn(self.prepare(X, y, sample_weight))

    def predict_proba(self, X: Iterable[Feed]) -> np.ndarray:
        """Feeds by `classes_`."""
        self._check_fitted()
        feeds = Batch.of(X)
        return self.classify(self.describe(feeds)) if feeds else np.empty((0, len(self.classes_)))

    def predict(self, X: Iterable[Feed]) -> np.ndarray:
        """The label whose probability most exceeds its share of the training authors, so rare ones are found."""
        self._check_fitted()
        return np.asarray(self.classes_[self.choose(self.predict_proba(X))])

    def score(self, X: Iterable[Feed], y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Accuracy. The labels 1, "1" and True are the same."""
        predicted = [_meaning(label) for label in self.predict(X)]
        true = [_meaning(label) for label in label_array(y, len(predicted))]
        if set(true).isdisjoint(map(_meaning, self.classes_)):
            raise InputError(f"y holds none of this profiler's labels: {', '.join(map(str, self.classes_))}")
        return float(np.average(np.equal(predicted, true), weights=weight_array(sample_weight, len(true))))

    def save(self, folder: str | Path) -> Path | None:
        """Save it as a model for `load` and `--model`. Returns where a model that was in `folder` has been moved to."""
        return self._as_model().save(folder)

    def explain(self, posts: Feed, *, n_posts: int | None = None, positive: str | None = None) -> "Explanation":
        """One author's score, traced to their posts and words as by `Model.explain`."""
        return self._as_model().explain(posts, str(self.lang), n_posts=n_posts, positive=positive)

    def prepare(self, X: Iterable[Feed], y: ArrayLike, sample_weight: ArrayLike | None = None) -> TrainingSet:
        """Fit the blocks, which see no label, and turn the feeds into examples."""
        feeds = Batch.of(X)
        labels = label_array(y, len(feeds))
        weights = weight_array(sample_weight, len(feeds))
        counted = weights > 0
        classes, targets = encode_labels(labels[counted])
        feeds = self.read(compress(feeds, counted))
        for block in progress(self.blocks.values(), "fitting blocks"):
            block.fit(feeds)
        whole = Examples(self._rows(feeds), np.arange(len(feeds)), targets, weights[counted])
        return self._extended(TrainingSet(classes, whole), feeds)

    def learn(self, training: TrainingSet) -> Self:
        """Fit the classifier. This uses neither the blocks nor any text."""
        self._learn(training)
        self.classes_, self.counts_ = training.classes, training.counts
        return self

    def read(self, feeds: Iterable[Feed]) -> Batch:
        """The posts that the blocks are shown."""
        return Batch.of(feeds)

    def describe(self, feeds: Iterable[Feed]) -> Rows:
        """The features of at least one feed."""
        checked = Batch.of(feeds)
        starts = range(0, len(checked), _FEEDS_PER_BATCH)
        return Rows.stack([self._rows(self.read(checked[start : start + _FEEDS_PER_BATCH])) for start in starts])

    @abstractmethod
    def classify(self, rows: Rows) -> np.ndarray:
        """Probabilities, as rows by `classes_`."""

    def choose(self, probabilities: np.ndarray) -> np.ndarray:
        """Each row's verdict, as a position in `classes_`."""
        return np.asarray((probabilities if self.counts_ is None else probabilities / self.counts_).argmax(1))

    def label_counts(self) -> dict[str, float]:
        """The training authors by label, with the labels as a model writes them."""
        self._check_fitted()
        counts = [int(count) if count.is_integer() else count for count in np.asarray(self.counts_).tolist()]
        return {clean_label(str(label)): count for label, count in zip(self.classes_, counts, strict=True)}

    @abstractmethod
    def _learn(self, training: TrainingSet) -> None: ...

    def _extended(self, training: TrainingSet, feeds: Batch) -> TrainingSet:
        """With any further examples that the classifier wants."""
        return training

    def lengths(self, feeds: Batch) -> np.ndarray:
        """How much each feed says."""
        return feeds.n_posts

    def _rows(self, feeds: Batch) -> Rows:
        return Rows(join([block.transform(feeds) for block in self.blocks.values()]), self.lengths(feeds))

    def _as_model(self) -> "Model":
        from hsprofile.authors.task_model import TaskModel  # which imports this module

        return TaskModel.of(self)

    def _parts(self) -> dict[str, Estimator]:
        return super()._parts() | dict(self.blocks)


def _meaning(label: object) -> str:
    return meaning(clean_label(str(label)))
