"""How an author posts: how often they link, reply, retweet or use the commonest words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hsprofile.authors.blocks.base import AdditiveBlock, Shares, scale_to, tokens_of
from hsprofile.authors.blocks.unigrams import token_counts, token_vocabulary
from hsprofile.authors.blocks.vocabulary import Vocabulary
from hsprofile.authors.feed import Feed
from hsprofile.estimator import learned


@dataclass(kw_only=True, eq=False)
class Habits(AdditiveBlock):
    """Uses per post of the most widely used tokens, which tf-idf all but erases."""

    on_trial: ClassVar[bool] = True  # habits decide some profiling tasks, and are only noise in others, such as hate

    max_terms: int = 100
    weight: float = 0.5  # the typical distance of a row from the mean, beside unigrams of unit length
    vocabulary_: Vocabulary = learned()
    scale_: float = learned()

    @property
    def width(self) -> int:
        return len(self.vocabulary_)

    def _fit(self, feeds: Sequence[Feed]) -> None:
        self.vocabulary_, self.scale_ = token_vocabulary(feeds, self.max_terms), 1.0
        self.scale_ = scale_to(self.weight, self._transform(feeds))

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        n_posts = np.maximum([[len(feed)] for feed in feeds], 1)
        return np.asarray(token_counts(self.vocabulary_, feeds).toarray() * self.scale_ / n_posts)

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        tokens = tokens_of([feed])
        parts = np.r_[weights * self.scale_ / max(len(feed), 1), 0]  # the last serves all other words
        return Shares.of_tokens(tokens, parts[self.vocabulary_.columns(tokens.types)][tokens.ids])
