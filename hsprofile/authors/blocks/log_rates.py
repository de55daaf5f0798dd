"""The base of the blocks that give a feed's rates of hate and of abuse. The task's label follows both."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.authors.blocks.base import AdditiveBlock
from hsprofile.authors.feed import Feed
from hsprofile.estimator import learned
from hsprofile.posts.labels import ABUSE, HATE

SIGNALS = [HATE, ABUSE]
_FURTHEST = 2.5  # spreads from the mean. The training authors say nothing about what lies beyond
_LEAST_SPREAD = 0.2  # where no author is abusive, what little the rates differ must not be blown up


@dataclass(kw_only=True, eq=False)
class LogRates(AdditiveBlock):
    """(log(floor + rate) - means_) * scales_, for rates a word, with the training authors' means and scales."""

    floor: float  # keeps the logarithm of a spotless feed finite
    usual_words: int = 300  # added to every feed at the usual rates, so that a few posts cannot give an extreme one
    weight: float = 0.2  # each feature's spread over authors, beside unigrams of unit length
    means_: np.ndarray = learned()
    scales_: np.ndarray = learned()

    @abstractmethod
    def totals(self, feeds: Sequence[Feed]) -> tuple[np.ndarray, np.ndarray]:
        """Each feed's count of either signal, and its number of words."""

    @property
    def width(self) -> int:
        return len(SIGNALS)

    def _fit(self, feeds: Sequence[Feed]) -> None:
        counts, n_words = self.totals(feeds)
        logs = np.log(self.floor + counts / n_words.clip(1)[:, None])
        self.means_ = logs.mean(0)
        self.scales_ = self.weight / logs.std(0).clip(_LEAST_SPREAD)

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        counts, n_words = self.totals(feeds)
        rates = (counts + self.usual_words * self._usual_rates) / (n_words + self.usual_words)[:, None]
        features = (np.log(self.floor + rates) - self.means_) * self.scales_
        return np.asarray(features.clip(-_FURTHEST * self.weight, _FURTHEST * self.weight))

    @property
    def _usual_rates(self) -> np.ndarray:
        """The rates whose features are 0."""
        return np.asarray(np.exp(self.means_) - self.floor)

    def _split(self, feed: Feed, weights: np.ndarray, counts: np.ndarray, n_words: np.ndarray) -> np.ndarray:
        """Share the feed's score between its parts, by how far each lies above the usual rates."""
        excess = counts - n_words[:, None] * self._usual_rates
        totals = excess.sum(0)
        fractions = np.divide(excess, totals, out=np.full_like(excess, 1 / max(len(excess), 1)), where=totals != 0)
        return np.asarray(fractions @ (self._transform([feed])[0] * weights))
