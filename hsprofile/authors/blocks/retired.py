"""Blocks that saved models may hold, and that no recipe trains. Their arithmetic must not change."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from hsprofile.authors.batch import Batch
from hsprofile.authors.blocks.base import AdditiveBlock, Shares, tokens_of
from hsprofile.authors.blocks.vocabulary import Vocabulary
from hsprofile.authors.blocks.word_uses import tf_idf, word_shares
from hsprofile.authors.feed import Feed
from hsprofile.errors import ModelError
from hsprofile.estimator import learned


class Retired(AdditiveBlock):
    def _fit(self, feeds: Sequence[Feed]) -> None:
        raise ModelError("this block is from an earlier release and cannot be fitted again: start from a recipe")


@dataclass(kw_only=True, eq=False)
class _PlainCounts(Retired):
    """Features from every occurrence of a word, repeated or not."""

    max_terms: int | None
    vocabulary_: Vocabulary = learned()

    @property
    def width(self) -> int:
        return len(self.vocabulary_)

    def _counts(self, batch: Batch) -> sparse.csr_array:
        tokens = batch.tokens
        columns = self.vocabulary_.columns(tokens.types)
        return self.vocabulary_.tally(batch.owners[tokens.posts], columns[tokens.ids], len(batch))


@dataclass(kw_only=True, eq=False)
class Unigrams(_PlainCounts):
    """Tf-idf, with the counts of a feed that has more posts than usual scaled down to that number."""

    idf_: np.ndarray = learned()
    usual_posts_: int = learned()

    def _transform(self, feeds: Sequence[Feed]) -> sparse.csr_array:
        batch = Batch.of(feeds)
        shrink = self.usual_posts_ / np.maximum(self.usual_posts_, batch.n_posts)
        return tf_idf(self._counts(batch), shrink, self.idf_)

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        return word_shares(feed, self.vocabulary_, self._transform([feed]), weights)


@dataclass(kw_only=True, eq=False)
class Habits(_PlainCounts):
    """Uses per post of the most widely used tokens."""

    weight: float
    scale_: float = learned()

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        batch = Batch.of(feeds)
        n_posts = np.maximum(batch.n_posts, 1)[:, None]
        return np.asarray(self._counts(batch).toarray() * self.scale_ / n_posts)

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        tokens = tokens_of([feed])
        by_column = np.r_[weights * self.scale_ / max(len(feed), 1), 0]  # the last serves all other words
        by_type = by_column[self.vocabulary_.columns(tokens.types)]
        return Shares.of_tokens(tokens, by_type[tokens.ids])
