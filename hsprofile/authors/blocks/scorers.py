"""Post scorers: linear models of single posts, one for each labelled set that they were trained on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from hsprofile.encoders.transformer import Transformer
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Scorers:
    """What `hsprofile scorers` saves for one language."""

    ngrams: NgramScorer
    encoded: EncodedScorer
