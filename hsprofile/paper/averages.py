"""The paper's Avg-X blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.authors.blocks.base import Block
from hsprofile.authors.blocks.vocabulary import Vocabulary, words_of
from hsprofile.authors.feed import Feed
from hsprofile.encoders.base import Encoder
from hsprofile.estimator import learned, unsaved
from hsprofile.paper.tokens import sentences
from hsprofile.progress import progress


@dataclass(kw_only=True, eq=False)
class Average(Block):
    """The mean word vector of each post, averaged over the feed."""

    lang: str
    encoder: Encoder = unsaved()
    encoder_: Encoder = learned()

    def _fit(self, feeds: Sequence[Feed]) -> None:
        self.encoder_ = self.encoder.pruned(Vocabulary.of(words_of(sentences(feed, self.lang)) for feed in feeds).terms)

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        return np.array([self._average(feed) for feed in progress(feeds, "averaging word vectors")])

    def _average(self, feed: Feed) -> np.ndarray:
        posts = sentences(feed, self.lang)
        lengths = np.array([len(post) for post in posts], int)
        weights = np.repeat(1 / (lengths * len(posts)), lengths)
        return np.asarray(np.einsum("t,td->d", weights, self.encoder_.word_vectors(posts)))
