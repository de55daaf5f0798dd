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
_LEAST_SPREAD = 0.2  # where no author is abusive, what little the rates differ must not be blown up


@dataclass(kw_only=True, eq=False)
class LogRates(AdditiveBlock):
    """(log(floor + rate) - means_) * scales_, where the means and the scales come from the training authors."""

    floor: float  # keeps the logarithm of a spotless feed finite
    weight: float = 0.2  # each feature's spread over authors, beside unigrams of unit length
    means_: np.ndarray = learned()
    scales_: np.ndarray = learned()

    @abstractmethod
    def rates(self, feeds: Sequence[Feed]) -> np.ndarray:
        """Feeds by `SIGNALS`: each feed's total count over its total size."""

    @property
    def width(self) -> int:
        return len(SIGNALS)

    def _fit(self, feeds: Sequence[Feed]) -> None:
        logs = np.log(self.floor + self.rates(feeds))
        self.means_ = logs.mean(0)
        self.scales_ = self.weight / logs.std(0).clip(_LEAST_SPREAD)

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        logs = np.log(self.floor + self.rates(feeds))
        has_posts = np.array(list(map(bool, feeds)))
        return np.asarray((logs - self.means_) * self.scales_ * has_posts[:, None])

    def _split(self, feed: Feed, weights: np.ndarray, counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Share the feed's score between its parts, by how far each lies above the rate that would score 0."""
        excess = counts - sizes[:, None] * (np.exp(self.means_) - self.floor)
        totals = excess.sum(0)
        fractions = np.divide(excess, totals, out=np.full_like(excess, 1 / max(len(excess), 1)), where=totals != 0)
        return np.asarray(fractions @ (self._transform([feed])[0] * weights))
