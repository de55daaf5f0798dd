"""Logistic regression on the blocks' features, calibrated for feeds of any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hsprofile.authors.calibration import fit_scaling, inner_folds, softmax
from hsprofile.authors.feed import Feed
from hsprofile.authors.planting import Pool, plant
from hsprofile.authors.profiler import Profiler
from hsprofile.errors import InputError
from hsprofile.estimator import learned, unsaved

# The shortened feeds that are calibrated: a length, and how many samples of it each author gives.
_SAMPLES = {1: 4, 5: 4, 10: 4, 25: 2, 50: 1, 100: 1, 200: 1, 500: 1, 1000: 1}


class Examples(NamedTuple):
    features: sparse.csr_array
    authors: np.ndarray  # whose feed each row was made from
    targets: np.ndarray
    weights: np.ndarray


@dataclass(kw_only=True, eq=False)
class LinearProfiler(Profiler):
    """softmax(slope(n) * (features @ weights) + offsets(n)) for a feed of n posts.

    Slopes and offsets are fitted on held-out authors' feeds, cut to several lengths, and interpolated in log n.

    With a `pool`, each non-spreader is also shown with hateful posts planted, as a spreader, and with harmless
    mentions of groups planted, as a non-spreader still. That assumes that label 1 means hate.
    """

    cost: float = 10.0
    pool: Pool | None = unsaved()
    hateful_share: float = 0.05
    harmless_share: float = 0.1
    planted_weight: float = 0.25
    seed: int = 0
    weights_: np.ndarray = learned()  # features by labels
    lengths_: np.ndarray = learned()
    slopes_: np.ndarray = learned()
    offsets_: np.ndarray = learned()  # lengths by labels

    def scaling(self, n_posts: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """The slope, as a column, and the offsets for feeds of these lengths."""
        at, known = np.log(np.maximum(n_posts, 1)), np.log(self.lengths_)
        values = np.column_stack([np.interp(at, known, column) for column in (self.slopes_, *self.offsets_.T)])
        return values[:, :1], values[:, 1:]

    def _probabilities(self, feeds: Sequence[Feed]) -> np.ndarray:
        slopes, offsets = self.scaling([len(feed) for feed in feeds])
        return softmax(slopes * (self.features(feeds) @ self.weights_) + offsets)

    def _fit(self, feeds: Sequence[Feed], targets: np.ndarray) -> None:
        rng = np.random.default_rng(self.seed)
        examples = self._examples(feeds, targets, rng)
        if any(block.on_trial for block in self.blocks.values()):
            examples = self._after_trial(examples, feeds, targets)
        self.weights_, intercepts = self._solve(examples, np.arange(len(feeds)))

        usual = max(1, int(np.median([len(feed) for feed in feeds])))
        cuts = {
            length: self.features([_sample(feed, length, rng) for _ in range(n_samples) for feed in feeds])
            for length, n_samples in _SAMPLES.items()
            if length < usual
        } | {usual: examples.features[: len(feeds)]}
        held_out = self._held_out(examples, targets, list(cuts.values()))
        fits = [fit_scaling(scores, np.resize(targets, len(scores)), offsets=True) for scores in held_out]
        self.lengths_, self.slopes_ = np.array(list(cuts)), np.array([slope for slope, _ in fits])
        self.offsets_ = np.array([slope * intercepts + offsets for slope, offsets in fits])

    def _examples(self, feeds: Sequence[Feed], targets: np.ndarray, rng: np.random.Generator) -> Examples:
        rows = [(feed, author, targets[author], 1.0) for author, feed in enumerate(feeds)]
        if self.pool:
            if list(map(str, self.classes_)) != ["0", "1"]:
                raise InputError("planting hateful posts needs the labels 0 and 1, where 1 means hate")
            for posts, share, target in (
                (self.pool.hateful, self.hateful_share, 1),
                (self.pool.harmless, self.harmless_share, 0),
            ):
                for author in np.flatnonzero(targets == 0).tolist():
                    planted = plant(feeds[author], posts, max(1, round(share * len(feeds[author]))), rng)
                    rows.append((planted, author, target, self.planted_weight))
        shown, *columns = zip(*rows, strict=True)
        parts = [self.features(part) for part in (shown[: len(feeds)], shown[len(feeds) :]) if part]
        return Examples(sparse.vstack(parts, format="csr"), *map(np.array, columns))

    def _after_trial(self, examples: Examples, feeds: Sequence[Feed], targets: np.ndarray) -> Examples:
        """Zero the blocks on trial, unless they cut the held-out authors' loss by more than its standard error."""

        def losses(candidate: Examples) -> np.ndarray:
            [scores] = self._held_out(candidate, targets, [candidate.features[: len(feeds)]])
            slope, offsets = fit_scaling(scores, targets, offsets=True)
            return np.asarray(-np.log(softmax(slope * scores + offsets)[np.arange(len(feeds)), targets] + 1e-12))

        kept = [np.full(block.transform(feeds[:1]).shape[1], not block.on_trial) for block in self.blocks.values()]
        if not (columns := np.concatenate(kept)).any():
            return examples
        without = examples._replace(features=examples.features.multiply(columns).tocsr())
        gains = losses(without) - losses(examples)
        return examples if gains.mean() > gains.std() / np.sqrt(len(gains)) else without

    def _held_out(self, examples: Examples, targets: np.ndarray, cuts: list[sparse.csr_array]) -> list[np.ndarray]:
        """Each cut's scores, by fits that never saw a row's author. A cut runs through the authors once or more."""
        held_out = [np.zeros((cut.shape[0], len(self.classes_))) for cut in cuts]
        for train, test in inner_folds(targets, self.seed):
            weights, bias = self._solve(examples, train)
            for scores, cut in zip(held_out, cuts, strict=True):
                rows = np.isin(np.arange(len(scores)) % len(targets), test)
                scores[rows] = (cut @ weights + bias)[rows]
        return held_out

    def _solve(self, examples: Examples, authors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Weights and intercepts for each label, from these authors' examples only."""
        from sklearn.linear_model import LogisticRegression

        rows = np.flatnonzero(np.isin(examples.authors, authors))
        fitted = LogisticRegression(C=self.cost, max_iter=1000)
        fitted.fit(examples.features[rows], examples.targets[rows], examples.weights[rows])
        signs = np.array([-0.5, 0.5]) if len(self.classes_) == 2 else 1  # scikit-learn keeps one row for two labels
        return fitted.coef_.T * signs, fitted.intercept_ * signs


def _sample(feed: Feed, length: int, rng: np.random.Generator) -> list[str]:
    return [feed[i] for i in rng.permutation(len(feed))[:length]]
