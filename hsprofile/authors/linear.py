"""Logistic regression on the blocks' features, calibrated for feeds of any length."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from hsprofile.authors.batch import Batch
from hsprofile.authors.calibration import softmax
from hsprofile.authors.examples import Examples, Rows, TrainingSet
from hsprofile.authors.feed import Feed
from hsprofile.authors.logistic import calibrate, solve
from hsprofile.authors.planting import Pool, plant
from hsprofile.authors.profiler import Profiler
from hsprofile.errors import InputError
from hsprofile.estimator import learned, unsaved
from hsprofile.labels import default_positive
from hsprofile.progress import progress

# The shortened feeds that are calibrated: a number of posts, and how many samples of it each author gives.
_SAMPLES = {1: 4, 5: 4, 10: 4, 25: 2, 50: 1, 100: 1, 200: 1, 500: 1, 1000: 1}


@dataclass(kw_only=True, eq=False)
class LinearProfiler(Profiler):
    """softmax(slope(n) * (features @ weights) + offsets(n)) for a feed of length n.

    A repeated post is read once, and n counts words that are not mere repeats, however they are split into posts.
    Slopes and offsets are fitted on held-out authors' feeds, cut to several lengths, and interpolated in log n.

    With a `pool`, each non-spreader is also shown with hateful posts planted, as a spreader, and with harmless
    mentions of groups planted, as a non-spreader still. That assumes that label 1 means hate.
    """

    cost: float = 10.0
    pool: Pool | None = unsaved()
    hateful_share: float = 0.05
    harmless_share: float = 0.1
    planted_weight: float = 0.25
    reads_repeats: bool = False  # as models of format 1 do: every post is read, and n is the number of posts
    seed: int = 0
    weights_: np.ndarray = learned()  # features by labels
    lengths_: np.ndarray = learned()
    slopes_: np.ndarray = learned()
    offsets_: np.ndarray = learned()  # lengths by labels

    def read(self, feeds: Iterable[Feed]) -> Batch:
        batch = Batch.of(feeds)
        return batch if self.reads_repeats else batch.without_repeats()

    def classify(self, rows: Rows) -> np.ndarray:
        slopes, offsets = self.scaling(rows.lengths)
        scores = rows.features @ self.weights_
        return softmax(slopes[:, None] * scores + offsets)

    def scaling(self, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The slope, and the offset of each label, for feeds of these lengths."""
        wanted = np.log(np.maximum(lengths, 1))
        known = np.log(self.lengths_)
        slopes = np.interp(wanted, known, self.slopes_)
        offsets = [np.interp(wanted, known, of_label) for of_label in self.offsets_.T]
        return slopes, np.column_stack(offsets)

    def lengths(self, feeds: Batch) -> np.ndarray:
        return feeds.n_posts if self.reads_repeats else feeds.n_uses

    def _learn(self, training: TrainingSet) -> None:
        from threadpoolctl import threadpool_limits

        with threadpool_limits(1):  # the solver's steps are so small that threads mostly wait for each other
            plane = solve(training, self.cost)
            scalings = calibrate(training, self.cost, self.seed)
        self.weights_ = plane.weights
        self.lengths_ = np.array(list(scalings))
        self.slopes_ = np.array([slope for slope, _ in scalings.values()])
        self.offsets_ = np.array([slope * plane.intercepts + offsets for slope, offsets in scalings.values()])

    def _extended(self, training: TrainingSet, feeds: Batch) -> TrainingSet:
        rng = np.random.default_rng(self.seed)
        planted = list(self._planted(training, feeds, rng))
        shortened = list(self._shortened(training.whole, feeds, rng))
        return replace(training, planted=planted, shortened=shortened)

    def _planted(self, training: TrainingSet, feeds: Batch, rng: np.random.Generator) -> Iterator[Examples]:
        if self.pool is None:
            return
        spreader = default_positive(training.classes.tolist())
        if spreader is None:
            raise InputError("planting hateful posts needs the labels 0 and 1, where 1 means hate")
        authors = np.flatnonzero(training.whole.targets != spreader)
        weights = self.planted_weight * training.whole.weights[authors]
        hosts = [feeds[author] for author in authors]
        hateful = (self.pool.hateful, self.hateful_share, spreader)
        harmless = (self.pool.harmless, self.harmless_share, 1 - spreader)
        for posts, share, target in hateful, harmless:
            altered = [plant(feed, posts, max(1, round(share * len(feed))), rng) for feed in hosts]
            yield Examples(self.describe(altered), authors, np.full(len(authors), target), weights)

    def _shortened(self, whole: Examples, feeds: Batch, rng: np.random.Generator) -> Iterator[Examples]:
        usual_posts = np.median(feeds.n_posts)
        for n_posts in progress([n for n in _SAMPLES if n < usual_posts], "shortening feeds"):
            authors = np.tile(whole.authors, _SAMPLES[n_posts])
            rows = self.describe(_sample(feeds[author], n_posts, rng) for author in authors)
            yield Examples(rows, authors, whole.targets[authors], whole.weights[authors])


def _sample(feed: Feed, n_posts: int, rng: np.random.Generator) -> list[str]:
    return [feed[place] for place in rng.permutation(len(feed))[:n_posts]]
