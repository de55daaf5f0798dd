"""Words, emoji and punctuation marks, weighted by tf-idf, without what a feed only repeats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from hsprofile.authors.batch import Batch
from hsprofile.authors.blocks.base import AdditiveBlock, Shares
from hsprofile.authors.blocks.vocabulary import Vocabulary
from hsprofile.authors.feed import Feed
from hsprofile.estimator import learned


@dataclass(kw_only=True, eq=False)
class WordUses(AdditiveBlock):
    """idf * log(1 + count), scaled to unit length, where a word counts once for each different context that it is in.

    A feed that says more than the usual training feed has its counts scaled down to that size. Otherwise the
    logarithm would flatten its vector more and more as it grew. Size is in words, so it does not matter how the words
    are split into posts.
    """

    max_terms: int | None = 50_000
    vocabulary_: Vocabulary = learned()
    idf_: np.ndarray = learned()
    usual_size_: int = learned()

    @property
    def width(self) -> int:
        return len(self.vocabulary_)

    def _fit(self, feeds: Sequence[Feed]) -> None:
        batch = Batch.of(feeds)
        self.vocabulary_ = Vocabulary.of(used_words(batch), self.max_terms)
        n_users = np.bincount(count_uses(batch, self.vocabulary_).indices, minlength=self.width)
        self.idf_ = 1 + np.log((1 + len(batch)) / (1 + n_users))
        self.usual_size_ = max(1, int(np.median(batch.n_uses)))

    def _transform(self, feeds: Sequence[Feed]) -> sparse.csr_array:
        batch = Batch.of(feeds)
        shrink = self.usual_size_ / np.maximum(self.usual_size_, batch.n_uses)
        return tf_idf(count_uses(batch, self.vocabulary_), shrink, self.idf_)

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        return word_shares(feed, self.vocabulary_, self._transform([feed]), weights)


def used_words(batch: Batch) -> Iterator[np.ndarray]:
    """The words of each feed."""
    words = np.array(batch.tokens.types, dtype=object)
    return (words[used] for used in np.split(batch.uses.words, batch.n_uses.cumsum()[:-1]))


def count_uses(batch: Batch, vocabulary: Vocabulary) -> sparse.csr_array:
    """Feeds by terms."""
    columns = vocabulary.columns(batch.tokens.types)
    return vocabulary.tally(batch.uses.feeds, columns[batch.uses.words], len(batch))


def tf_idf(counts: sparse.csr_array, shrink: np.ndarray, idf: np.ndarray) -> sparse.csr_array:
    """Rows of unit length, from counts that are each multiplied by their row's `shrink`."""
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    values = np.log1p(counts.data * shrink[rows]) * idf[counts.indices]
    lengths = np.sqrt(np.bincount(rows, values**2))
    return sparse.csr_array((values / lengths[rows], counts.indices, counts.indptr), shape=counts.shape)


def word_shares(feed: Feed, vocabulary: Vocabulary, row: sparse.csr_array, weights: np.ndarray) -> Shares:
    """A word's part of `row @ weights` is split evenly between its occurrences."""
    tokens = Batch([feed]).tokens
    by_column = np.r_[row.toarray()[0] * weights, 0]  # the last serves unknown words
    by_type = by_column[vocabulary.columns(tokens.types)] / np.bincount(tokens.ids)
    return Shares.of_tokens(tokens, by_type[tokens.ids])
