"""The base of blocks whose raw features need no fitting."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.authors.blocks.base import AdditiveBlock
from hsprofile.authors.feed import Feed
from hsprofile.estimator import learned


@dataclass(kw_only=True, eq=False)
class Standardised(AdditiveBlock):
    """(raw - means_) * scales_. Fitting learns only each feature's mean and spread over the training authors."""

    weight: float = 0.14  # each feature's spread over authors, beside unigrams of unit length
    means_: np.ndarray = learned()
    scales_: np.ndarray = learned()

    @abstractmethod
    def raw(self, feeds: Sequence[Feed]) -> np.ndarray:
        """Feeds by features, from the posts and the block's settings alone."""

    @property
    def width(self) -> int:
        return len(self.means_)

    def _fit(self, feeds: Sequence[Feed]) -> None:
        features = self.raw(feeds)
        spreads = features.std(0)
        self.means_ = features.mean(0)
        self.scales_ = self.weight / np.where(spreads > 1e-12, spreads, np.inf)  # a constant feature drops out

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        return np.asarray((self.raw(feeds) - self.means_) * self.scales_)
