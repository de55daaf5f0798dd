"""What a feed is about, as a sentence encoder sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.authors.blocks.base import AdditiveBlock, Shares, posts_of, scale_to
from hsprofile.authors.feed import Feed
from hsprofile.encoders.transformer import Transformer
from hsprofile.estimator import learned

_FEEDS_PER_BATCH = 100


@dataclass(kw_only=True, eq=False)
class MeanEmbedding(AdditiveBlock):
    """The mean of a feed's post vectors, less the training authors' mean."""

    encoder: Transformer
    weight: float = 0.7  # the typical length of a row, beside unigrams of unit length
    centre_: np.ndarray = learned()
    scale_: float = learned()

    @property
    def width(self) -> int:
        return self.encoder.post_width

    def _fit(self, feeds: Sequence[Feed]) -> None:
        self.centre_, self.scale_ = np.zeros(self.encoder.post_width), 1.0
        means = self._transform(feeds)
        self.centre_, self.scale_ = means.mean(0), scale_to(self.weight, means)

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        rows = []
        for start in range(0, len(feeds), _FEEDS_PER_BATCH):  # several feeds at once fill the encoder's batches
            batch = feeds[start : start + _FEEDS_PER_BATCH]
            ends = np.cumsum([len(feed) for feed in batch])
            for vectors in np.split(self.encoder.post_vectors(posts_of(batch)), ends[:-1]):
                rows.append(vectors.mean(0, dtype=float) if len(vectors) else self.centre_)
        return np.asarray((np.array(rows) - self.centre_) * self.scale_)

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        return Shares((self.encoder.post_vectors(feed) - self.centre_) @ weights * self.scale_ / max(len(feed), 1))
