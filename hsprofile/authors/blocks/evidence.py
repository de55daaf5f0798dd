"""How hateful a feed's posts are, by scorers that never saw an author's label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.authors.blocks.base import AdditiveBlock, Shares, feed_means, posts_of, tokens_of
from hsprofile.authors.blocks.scorers import EncodedScorer, NgramScorer
from hsprofile.authors.feed import Feed
from hsprofile.estimator import learned


@dataclass(kw_only=True, eq=False)
class PostEvidence(AdditiveBlock):
    """Two means over the feed's posts, from scores standardised on the training posts.

    Tone is a post's mean score. Excess is how far the mean of its lower half of scores lies above the `quantile` of
    training posts. Some scorers rise at the mere name of a group and others at mere rudeness, so taking the lower half
    counts a post only as far as they agree. As means, unlike a feed's top 30, neither drifts with its length.
    """

    scorer: NgramScorer | EncodedScorer
    quantile: float = 0.9
    weight: float = 0.14  # each feature's spread over authors, beside unigrams of unit length
    score_means_: np.ndarray = learned()
    score_spreads_: np.ndarray = learned()
    threshold_: float = learned()
    means_: np.ndarray = learned()
    scales_: np.ndarray = learned()

    @property
    def width(self) -> int:
        return len(self.means_)

    def _fit(self, feeds: Sequence[Feed]) -> None:
        scores = self.scorer.scores(posts_of(feeds)).astype(float)
        self.score_means_, self.score_spreads_ = scores.mean(0), _spread(scores)
        standard = self._standard(scores)
        self.threshold_ = float(np.quantile(_agreed(standard), self.quantile))
        features = feed_means(feeds, self._by_post(standard))
        self.means_, self.scales_ = features.mean(0), self.weight / _spread(features)

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        by_post = self._by_post(self._standard(self.scorer.scores(posts_of(feeds))))
        return feed_means(feeds, (by_post - self.means_) * self.scales_)

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        standard = self._standard(self.scorer.scores(feed))
        by_post, slopes = self._by_post(standard), weights * self.scales_ / max(len(feed), 1)
        posts = (by_post - self.means_) @ slopes
        if not isinstance(self.scorer, NgramScorer):
            return Shares(posts)
        # Given which scores are a post's lower half, and whether it is above the threshold, it is linear in its tokens.
        n_sets, half = standard.shape[1], _half(standard)
        counted = (standard.argsort(1).argsort(1) < half) & (by_post[:, 1:] > 0)
        gradient = (slopes[0] / n_sets + slopes[1] / half * counted) / self.score_spreads_
        return Shares(posts, (self.scorer.token_scores(feed) * gradient[tokens_of([feed]).posts]).sum(1))

    def _standard(self, scores: np.ndarray) -> np.ndarray:
        return np.asarray((scores - self.score_means_) / self.score_spreads_)

    def _by_post(self, standard: np.ndarray) -> np.ndarray:
        return np.column_stack([standard.mean(1), np.maximum(_agreed(standard) - self.threshold_, 0)])


def _half(scores: np.ndarray) -> int:
    return int(scores.shape[1] + 1) // 2


def _agreed(scores: np.ndarray) -> np.ndarray:
    return np.asarray(np.sort(scores)[:, : _half(scores)].mean(1))


def _spread(values: np.ndarray) -> np.ndarray:
    """Infinite for a constant column, which then drops out."""
    spread = values.std(0)
    return np.where(spread > 1e-12, spread, np.inf)
