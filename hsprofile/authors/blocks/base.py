"""The protocol that every block follows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from scipy import sparse

from hsprofile.authors.feed import Feed, canonical
from hsprofile.errors import InputError
from hsprofile.estimator import Estimator
from hsprofile.text.tokens import Tokens, tokenize

Matrix: TypeAlias = np.ndarray | sparse.csr_array


class Block(Estimator, ABC):
    """A scikit-learn transformer over feeds. A row depends on that feed's posts alone, in any order."""

    on_trial: ClassVar[bool] = False  # if so, the logistic classifier uses it only where it clearly helps

    def fit(self, feeds: Iterable[Feed], labels: Any = None) -> Self:
        """No block reads `labels`."""
        clean = [canonical(feed) for feed in feeds]
        if not any(clean):
            raise InputError("the training authors have no posts")
        self._fit(clean)
        return self

    def transform(self, feeds: Iterable[Feed]) -> Matrix:
        self._check_fitted()
        return self._transform([canonical(feed) for feed in feeds])

    def fit_transform(self, feeds: Iterable[Feed], labels: Any = None) -> Matrix:
        clean = [canonical(feed) for feed in feeds]
        return self.fit(clean).transform(clean)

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
    return tokenize(posts_of(feeds))


def owners(feeds: Sequence[Feed]) -> np.ndarray:
    """The feed that each of `posts_of(feeds)` is in."""
    return np.repeat(np.arange(len(feeds)), [len(feed) for feed in feeds])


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
