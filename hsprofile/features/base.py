"""The protocol that every block follows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self, TypeAlias

import numpy as np
from scipy import sparse

from hsprofile.estimator import Estimator
from hsprofile.text.tokens import Tokens, tokenize

# Blocks are given an author's posts and nothing else, so no id, file name or label can reach a feature.
Feed: TypeAlias = Sequence[str]
Matrix: TypeAlias = np.ndarray | sparse.csr_array


class Block(Estimator, ABC):
    """A scikit-learn transformer over feeds. A row depends on that feed's posts alone, in any order."""

    @abstractmethod
    def fit(self, feeds: Sequence[Feed], labels: Any = None) -> Self:
        """Learn from the training feeds. No block reads `labels`."""

    @abstractmethod
    def transform(self, feeds: Sequence[Feed]) -> Matrix:
        """One row a feed."""

    def fit_transform(self, feeds: Sequence[Feed], labels: Any = None) -> Matrix:
        return self.fit(feeds).transform(feeds)


@dataclass(frozen=True)
class Shares:
    """A block's part of one author's score, split exactly between their posts; and each token's part, if known."""

    posts: np.ndarray
    tokens: np.ndarray | None = None


class AdditiveBlock(Block):
    """A block whose features are sums over posts, so that a linear score can be traced back to them."""

    @property
    @abstractmethod
    def width(self) -> int:
        """How many features it gives."""

    @abstractmethod
    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        """Split `transform([feed]) @ weights`."""


def posts_of(feeds: Sequence[Feed]) -> tuple[str, ...]:
    return tuple(chain.from_iterable(feeds))


def tokens_of(feeds: Sequence[Feed]) -> Tokens:
    return tokenize(posts_of(feeds))


def owners(feeds: Sequence[Feed]) -> np.ndarray:
    """The feed that each of `posts_of(feeds)` is in."""
    return np.repeat(np.arange(len(feeds)), [len(feed) for feed in feeds])


def feed_means(feeds: Sequence[Feed], by_post: np.ndarray) -> np.ndarray:
    """The mean of each feed's rows; zeros for an empty feed."""
    rows = owners(feeds)
    shape = len(feeds), len(rows)
    weights = sparse.csr_array((1 / np.bincount(rows)[rows], (rows, np.arange(len(rows)))), shape=shape)
    return np.asarray(weights @ by_post)


def join(matrices: Sequence[Matrix]) -> sparse.csr_array:
    """Blocks' features side by side."""
    return sparse.hstack([sparse.csr_array(matrix, dtype=np.float64) for matrix in matrices], format="csr")
