"""Repeated cross-validation. The blocks see no label and are fitted once; the classifier is fitted in each fold."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold

from hsprofile.authors.examples import Rows, TrainingSet
from hsprofile.authors.feed import Feed
from hsprofile.authors.profiler import Profiler
from hsprofile.authors.targets import MIN_AUTHORS_PER_LABEL, encode_labels
from hsprofile.errors import InputError, option
from hsprofile.progress import progress

# Given a fitted profiler and some authors' positions, an array with a row for each of those authors.
Measure: TypeAlias = Callable[[Profiler, np.ndarray], np.ndarray]


class OutOfFold(NamedTuple):
    """What was said of each author by a classifier that never saw them."""

    probabilities: np.ndarray  # repeats by authors by labels
    verdicts: np.ndarray  # repeats by authors, as positions among the labels


class _Split(NamedTuple):
    seed: int
    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True, kw_only=True)
class Folds:
    """Repeat r shuffles the authors, and seeds the classifier, with `seed + r`."""

    repeats: int = 5
    n_folds: int = 10
    seed: int = 0
    jobs: int | None = None

    def splitters(self) -> dict[int, StratifiedKFold]:
        """Each repeat's, by seed."""
        seeds = range(self.seed, self.seed + self.repeats)
        return {seed: StratifiedKFold(self.n_folds, shuffle=True, random_state=seed) for seed in seeds}

    def predict(
        self, profiler: Profiler, feeds: Sequence[Feed], labels: Sequence[str], lengths: Sequence[int | None] = (None,)
    ) -> list[OutOfFold]:
        """For each length, the results from authors' first posts up to that number. None is the whole feed."""
        splits = self._splits(labels)
        prepared: Profiler = clone(profiler)
        training = prepared.prepare(feeds, labels)
        views: list[Rows] = [
            training.whole.rows if length is None else prepared.describe(feed[:length] for feed in feeds)
            for length in lengths
        ]
        shape = self.repeats, len(feeds)
        results = [OutOfFold(np.zeros((*shape, len(training.classes))), np.zeros(shape, int)) for _ in views]
        for split, fitted in self._fits(prepared, training, splits):
            for view, result in zip(views, results, strict=True):
                probabilities = fitted.classify(view.take(split.test))
                result.probabilities[split.seed - self.seed, split.test] = probabilities
                result.verdicts[split.seed - self.seed, split.test] = fitted.choose(probabilities)
        return results

    def run(self, profiler: Profiler, feeds: Sequence[Feed], labels: Sequence[str], measure: Measure) -> np.ndarray:
        """Repeats by authors by whatever `measure` gives, each author measured by a classifier that never saw them."""
        splits = self._splits(labels)
        prepared: Profiler = clone(profiler)
        fits = self._fits(prepared, prepared.prepare(feeds, labels), splits)
        measured = np.concatenate([measure(fitted, split.test) for split, fitted in fits])
        places = np.concatenate([(split.seed - self.seed) * len(feeds) + split.test for split in splits])
        return measured[places.argsort()].reshape(self.repeats, len(feeds), *measured.shape[1:])

    def _splits(self, labels: Sequence[str]) -> list[_Split]:
        classes, targets = encode_labels(labels)
        counts = np.bincount(targets)
        rarest = f"the {counts.min()} authors labelled {classes[counts.argmin()]}"
        if not 2 <= self.n_folds <= counts.min():
            raise InputError(f"{option('folds')} must be at least 2 and at most {counts.min()}, for {rarest}")
        if counts.min() - np.ceil(counts.min() / self.n_folds) < MIN_AUTHORS_PER_LABEL:
            raise InputError(f"each fold must train on {MIN_AUTHORS_PER_LABEL} of {rarest}: label more authors")
        splitters = self.splitters().items()
        return [_Split(seed, *parts) for seed, splitter in splitters for parts in splitter.split(targets, targets)]

    def _fits(
        self, prepared: Profiler, training: TrainingSet, splits: list[_Split]
    ) -> Iterator[tuple[_Split, Profiler]]:
        classifier = replace(prepared, blocks={})  # workers need no block, and encoders are large
        workers = Parallel(self.jobs or -1, return_as="generator")
        running = workers(delayed(_learn)(classifier, training, split) for split in splits)
        for fitted, split in zip(progress(running, "folds", len(splits), logged=True), splits, strict=True):
            fitted.blocks = prepared.blocks
            yield split, fitted


def _learn(classifier: Profiler, training: TrainingSet, split: _Split) -> Profiler:
    fresh: Profiler = clone(classifier)
    return fresh.reseed(split.seed).learn(training.of_authors(split.train))
