"""The linear post scorers that models of format 1 hold, and their block. Their arithmetic must not change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from hsprofile.authors.blocks.base import Shares, feed_means, posts_of, tokens_of
from hsprofile.authors.blocks.retired import Retired
from hsprofile.authors.feed import Feed
from hsprofile.encoders.transformer import Transformer
from hsprofile.estimator import learned
from hsprofile.text.hashing import Hashed, hashed

_POSTS_PER_BATCH = 1 << 15


@dataclass(frozen=True, kw_only=True, eq=False)
class NgramScorer:
    weights: np.ndarray = field(repr=False)  # hash buckets by sets, in half precision to keep models small

    def scores(self, posts: Sequence[str]) -> np.ndarray:
        """Posts by sets."""
        return self._hashed(posts).post_scores(self._weights)

    def token_scores(self, posts: Sequence[str]) -> np.ndarray:
        """Tokens by sets. A post's tokens add up to its scores."""
        return self._hashed(posts).token_scores(self._weights)

    def _hashed(self, posts: Sequence[str]) -> Hashed:
        return hashed(tuple(posts), len(self.weights).bit_length() - 1)

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.weights.astype(np.float32)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


@dataclass(frozen=True, kw_only=True, eq=False)
class EncodedScorer:
    encoder: Transformer
    weights: np.ndarray = field(repr=False)  # the encoder's width by sets

    def scores(self, posts: Sequence[str]) -> np.ndarray:
        """Posts by sets. einsum, unlike BLAS, gives a row the same last bits in any batch."""
        by_set = np.ascontiguousarray(self.weights.T)
        batches = (posts[start : start + _POSTS_PER_BATCH] for start in range(0, len(posts) or 1, _POSTS_PER_BATCH))
        return np.concatenate([np.einsum("pw,sw->ps", self.encoder.post_vectors(batch), by_set) for batch in batches])


@dataclass(kw_only=True, eq=False)
class PostEvidence(Retired):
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Scorers:
    """What a folder of scorers holds for one language."""

    ngrams: NgramScorer
    encoded: EncodedScorer
