"""A quick guess at the transformer's logits, from a post's hashed words, character n-grams and word pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from hsprofile.text.hashing import Hashed
from hsprofile.text.plain import plain_piece
from hsprofile.text.tokens import WORD, tokenize

BITS = 17


@lru_cache(maxsize=1 << 16)
def plain_words(piece: str) -> tuple[str, ...]:
    """The words, emoji and punctuation marks that a reader sees in text that holds no white space."""
    return tuple(WORD.findall(plain_piece(piece)))


def hashed(posts: Sequence[str], bits: int = BITS) -> Hashed:
    return Hashed(tokenize(tuple(posts), plain_words), bits)


@dataclass(frozen=True, kw_only=True, eq=False)
class Screen:
    weights: np.ndarray = field(repr=False)  # hash buckets by outputs, in half precision to keep models small
    bias: np.ndarray

    def logits(self, posts: Sequence[str]) -> np.ndarray:
        """Posts by outputs."""
        return np.asarray(self._hashed(posts).post_scores(self._weights) + self.bias)

    def _hashed(self, posts: Sequence[str]) -> Hashed:
        return hashed(posts, len(self.weights).bit_length() - 1)

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.weights.astype(np.float32)
