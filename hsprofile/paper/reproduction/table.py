"""The twelve rows, the forest-against-SVM comparison and the User2Vec grid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse, stats

from hsprofile.authors.blocks.base import Matrix, join
from hsprofile.paper.forest import Forest
from hsprofile.paper.hinge import Setting
from hsprofile.paper.reproduction.leave_one_out import LeftOut, forest_left_out, svm_left_out
from hsprofile.paper.svm import Svm
from hsprofile.progress import progress

# A row is the bag of words and the blocks in its name. The figures are the paper's, which are for English.
PUBLISHED = {
    "bow": 0.595,
    "char3": 0.62,
    "lda": 0.63,
    "avg-fasttext": 0.58,
    "avg-elmo": 0.63,
    "avg-bert": 0.635,
    "author-lda": 0.665,
    "user2vec-fasttext": 0.65,
    "user2vec-elmo": 0.685,
    "user2vec-bert": 0.695,
    "user2vec-elmo+user2vec-bert": 0.705,
    "char3+user2vec-elmo+author-lda": 0.72,
}
BASELINE = "char3"
GRID = [Setting(rate, margin) for rate, margin in product((10, 1, 0.1, 0.01), (1, 5, 10, 15))]


def blocks_of(*rows: str) -> list[str]:
    return list(dict.fromkeys(["bow", *(name for row in rows for name in row.split("+"))]))


@dataclass(frozen=True)
class Row:
    name: str
    forest: np.ndarray  # seeds by authors: whether the left-out author was right
    svm: np.ndarray  # the same by author; the SVM has no seed


@dataclass(frozen=True)
class Search:
    name: str
    accuracies: np.ndarray  # seeds by GRID
    chosen: np.ndarray  # by seed: accuracy when each author's setting is chosen without them


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """The blocks' features, which no label went into, are worked out once for all authors."""

    features: Mapping[str, Matrix]
    targets: np.ndarray
    seeds: Sequence[int]
    jobs: int | None = None

    def rows(self, names: Sequence[str]) -> list[Row]:
        matrices = [join([self.features[block] for block in blocks_of(name)]) for name in names]
        return [
            Row(name, np.array([run.correct for run in runs]), svm_left_out(Svm(), matrix, self.targets))
            for name, matrix, runs in zip(names, matrices, self._forests(matrices, len(names), "rows"), strict=True)
        ]

    def search(self, name: str, users: np.ndarray) -> Search:
        """`users` is authors by GRID by width."""
        matrices = (join([self.features["bow"], users[:, setting]]) for setting in range(len(GRID)))
        correct, inner = np.array(self._forests(matrices, len(GRID), name), float).transpose(2, 1, 0, 3)
        chosen = np.take_along_axis(correct, inner.argmax(1, keepdims=True), 1)
        return Search(name, correct.mean(2), chosen.mean((1, 2)))

    def _forests(self, matrices: Iterable[sparse.csr_array], n_matrices: int, label: str) -> list[list[LeftOut]]:
        left_out = delayed(partial(forest_left_out, targets=self.targets))
        calls = (left_out(Forest(seed=seed), matrix) for matrix in matrices for seed in self.seeds)
        n = len(self.seeds)
        runs = list(progress(Parallel(self.jobs or -1, return_as="generator")(calls), label, n_matrices * n))
        return [runs[start : start + n] for start in range(0, len(runs), n)]


def paired_test(one: np.ndarray, other: np.ndarray) -> float:
    """The two-sided p of a sign-flip test over authors, on how many of the seeds got each author right."""
    differences = one.sum(0) - other.sum(0)
    return float(stats.permutation_test([differences], np.sum, permutation_type="samples", rng=0).pvalue)


def holm(p_values: Mapping[str, float]) -> dict[str, float]:
    """Corrected for the number of rows tested (Holm 1979)."""
    names = sorted(p_values, key=p_values.__getitem__)
    scaled = [min(1.0, (len(names) - rank) * p_values[name]) for rank, name in enumerate(names)]
    return dict(zip(names, np.maximum.accumulate(scaled).tolist(), strict=True))
