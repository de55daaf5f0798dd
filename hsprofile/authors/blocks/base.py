"""The protocol that every block follows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self, TypeAlias

import numpy as np
from scipy import sparse

from hsprofile.authors.batch import Batch
from hsprofile.authors.feed import Feed
from hsprofile.errors import InputError
from hsprofile.estimator import Estimator
from hsprofile.text.tokens import Tokens

Matrix: TypeAlias = np.ndarray | sparse.csr_array


class Block(Estimator, ABC):
    """A scikit-learn transformer over feeds. A row depends on that feed's posts alone, in any order.

    No block reads a label. So a fit, and a whole cross-validation, fits each block once and in the calling process.
    Other processes are sent only features, and whatever a block remembers of a post serves all folds.
    """

    def fit(self, X: Iterable[Feed], y: object = None) -> Self:
        feeds = Batch.of(X)
        if not any(feeds):
            raise InputError("the training authors have no posts")
        self._fit(feeds)
        return self

    def transform(self, X: Iterable[Feed]) -> Matrix:
        self._check_fitted()
        return self._transform(Batch.of(X))

    def fit_transform(self, X: Iterable[Feed], y: object = None) -> Matrix:
        feeds = Batch.of(X)
        return self.fit(feeds).transform(feeds)

    @abstractmethod
    def _fit(self, feeds: Sequence[Feed]) -> None:
        """Learn from the training feeds."""

    @abstractmethod
    def _transform(self, feeds: Sequence[Feed]) -> Matrix:
        """One row a feed."""


@dataclass(frozen=True)
class Shares:
    """A block's part of one author's score, split exactly between their posts; and each token's part, if known."""

    posts: np.ndarray
    tokens: np.ndarray | None = None

    @classmethod
    def of_tokens(cls, tokens: Tokens, parts: np.ndarray) -> Self:
        return cls(np.bincount(tokens.posts, parts, tokens.n_posts), parts)


class AdditiveBlock(Block):
    """A block whose features are sums over posts, so that a linear score can be traced back to them."""

    @property
    @abstractmethod
    def width(self) -> int:
        """How many features it gives."""

    @abstractmethod
    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        """Split `transform([feed]) @ weights`, for a feed without blank posts."""


def posts_of(feeds: Sequence[Feed]) -> tuple[str, ...]:
    return tuple(chain.from_iterable(feeds))


def tokens_of(feeds: Sequence[Feed]) -> Tokens:
    return (feeds if isinstance(feeds, Batch) else Batch(feeds)).tokens


def owners(feeds: Sequence[Feed]) -> np.ndarray:
    """The feed that each of `posts_of(feeds)` is in."""
    return Batch(feeds).owners


def feed_means(feeds: Sequence[Feed], by_post: np.ndarray) -> np.ndarray:
    """The mean of each feed's rows; zeros for an empty feed.

    Sums of whole numbers are exact in any order, and a feed's posts sort differently raw than masked.
    """
    rows, unit = owners(feeds), 2.0**-30
    sums = np.column_stack([np.bincount(rows, column, len(feeds)) for column in np.rint(by_post.T / unit)])
    return np.asarray(sums * unit / np.maximum([[len(feed)] for feed in feeds], 1))


def scale_to(weight: float, rows: np.ndarray) -> float:
    """The factor that puts rows at a typical distance of `weight` from their mean; 0 if they are all alike."""
    spread = float(np.sqrt(rows.var(0).sum()))
    return weight / spread if spread > 1e-12 else 0.0


def join(matrices: Sequence[Matrix]) -> sparse.csr_array:
    """Blocks' features side by side."""
    return sparse.hstack([sparse.csr_array(matrix, dtype=np.float64) for matrix in matrices], format="csr")
