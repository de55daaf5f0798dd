"""Repeated cross-validation. Every block and the classifier are fitted inside each fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold

from hsprofile.authors.feed import Feed
from hsprofile.authors.profiler import Profiler
from hsprofile.errors import InputError
from hsprofile.progress import progress

# Given a fitted profiler and some authors' positions, an array with a row for each of those authors.
Measure: TypeAlias = Callable[[Profiler, np.ndarray], np.ndarray]


@dataclass(frozen=True, kw_only=True)
class Folds:
    """Repeat r shuffles the authors, and seeds every part of the profiler, with `seed + r`."""

    repeats: int = 5
    n_folds: int = 10
    seed: int = 0
    jobs: int | None = None

    def splitters(self) -> dict[int, StratifiedKFold]:
        """Each repeat's, by seed."""
        seeds = range(self.seed, self.seed + self.repeats)
        return {seed: StratifiedKFold(self.n_folds, shuffle=True, random_state=seed) for seed in seeds}

    def run(self, profiler: Profiler, feeds: Sequence[Feed], labels: Sequence[str], measure: Measure) -> np.ndarray:
        """Repeats by authors by whatever `measure` gives, each author measured by a profiler that never saw them."""
        classes, counts = np.unique(labels, return_counts=True)
        if not 2 <= self.n_folds <= counts.min():
            rarest = classes[counts.argmin()]
            raise InputError(f"--folds must be at least 2 and at most {counts.min()}, the authors labelled {rarest}")
        splits = [
            (seed, train, test)
            for seed, splitter in self.splitters().items()
            for train, test in splitter.split(labels, labels)
        ]
        fold = partial(_fold, profiler, feeds, labels, measure)
        running = Parallel(self.jobs or -1, return_as="generator")(delayed(fold)(*split) for split in splits)
        measured = np.concatenate(list(progress(running, "folds", len(splits))))
        places = np.concatenate([(seed - self.seed) * len(feeds) + test for seed, _, test in splits])
        return measured[places.argsort()].reshape(self.repeats, len(feeds), *measured.shape[1:])


def _fold(
    profiler: Profiler,
    feeds: Sequence[Feed],
    labels: Sequence[str],
    measure: Measure,
    seed: int,
    train: np.ndarray,
    test: np.ndarray,
) -> np.ndarray:
    fitted = clone(profiler).reseed(seed).fit([feeds[i] for i in train], [labels[i] for i in train])
    return measure(fitted, test)


def by_length(feeds: Sequence[Feed], lengths: Sequence[int | None]) -> Measure:
    """Probabilities from each author's first n posts, as authors by lengths by labels. None is the whole feed."""

    def measure(profiler: Profiler, rows: np.ndarray) -> np.ndarray:
        return np.stack([profiler.predict_proba(feeds[row][:n] for row in rows) for n in lengths], 1)

    return measure
