"""Words, emoji and punctuation marks, weighted by tf-idf."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from hsprofile.authors.blocks.base import AdditiveBlock, Shares, owners, tokens_of
from hsprofile.authors.blocks.vocabulary import Vocabulary
from hsprofile.authors.feed import Feed
from hsprofile.estimator import learned


@dataclass(kw_only=True, eq=False)
class Unigrams(AdditiveBlock):
    """idf * log(1 + count), scaled to unit length.

    A feed longer than the usual training feed has its counts scaled down to that length. Otherwise the logarithm
    would flatten its vector more and more as it grew.
    """

    max_terms: int | None = 50_000
    vocabulary_: Vocabulary = learned()
    idf_: np.ndarray = learned()
    usual_posts_: int = learned()

    @property
    def width(self) -> int:
        return len(self.vocabulary_)

    def _fit(self, feeds: Sequence[Feed]) -> None:
        self.vocabulary_ = token_vocabulary(feeds, self.max_terms)
        n_authors = np.bincount(token_counts(self.vocabulary_, feeds).indices, minlength=len(self.vocabulary_))
        self.idf_ = 1 + np.log((1 + len(feeds)) / (1 + n_authors))
        self.usual_posts_ = max(1, int(np.median([len(feed) for feed in feeds])))

    def _transform(self, feeds: Sequence[Feed]) -> sparse.csr_array:
        matrix = token_counts(self.vocabulary_, feeds)
        rows = np.repeat(np.arange(len(feeds)), np.diff(matrix.indptr))
        shrink = self.usual_posts_ / np.maximum(self.usual_posts_, [len(feed) for feed in feeds])
        values = np.log1p(matrix.data * shrink[rows]) * self.idf_[matrix.indices]
        matrix.data = values / np.sqrt(np.bincount(rows, values**2))[rows]
        return matrix

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        """A word's part is split evenly between its occurrences."""
        tokens = tokens_of([feed])
        parts = np.r_[self._transform([feed]).toarray()[0] * weights, 0]  # the last serves unknown words
        by_type = parts[self.vocabulary_.columns(tokens.types)] / np.bincount(tokens.ids)
        return Shares.of_tokens(tokens, by_type[tokens.ids])


def token_vocabulary(feeds: Sequence[Feed], max_terms: int | None) -> Vocabulary:
    return Vocabulary.of((tokens_of([feed]).types for feed in feeds), max_terms)


def token_counts(vocabulary: Vocabulary, feeds: Sequence[Feed]) -> sparse.csr_array:
    """Feeds by terms."""
    tokens = tokens_of(feeds)
    return vocabulary.tally(owners(feeds)[tokens.posts], vocabulary.columns(tokens.types)[tokens.ids], len(feeds))
