"""The paper's sparse blocks: which words, and which character trigrams, an author used at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from scipy import sparse

from hsprofile.authors.blocks.base import Block
from hsprofile.authors.blocks.vocabulary import Vocabulary, words_of
from hsprofile.authors.feed import Feed
from hsprofile.estimator import learned
from hsprofile.paper.tokens import sentences


@dataclass(kw_only=True, eq=False)
class BagOfWords(Block):
    """1 for each of the `max_terms` most widely used words that occurs in the feed."""

    lang: str
    max_terms: int | None = 5000
    vocabulary_: Vocabulary = learned()

    def _fit(self, feeds: Sequence[Feed]) -> None:
        self.vocabulary_ = Vocabulary.of(map(self._terms, feeds), self.max_terms)

    def _transform(self, feeds: Sequence[Feed]) -> sparse.csr_array:
        return self.vocabulary_.count(map(self._terms, feeds))

    def _terms(self, feed: Feed) -> set[str]:
        return set(words_of(sentences(feed, self.lang)))


@dataclass(kw_only=True, eq=False)
class CharTrigrams(BagOfWords):
    """The same for the trigrams of each post's tokens, joined by spaces."""

    def _terms(self, feed: Feed) -> set[str]:
        texts = map(" ".join, sentences(feed, self.lang))
        return {text[start : start + 3] for text in texts for start in range(len(text) - 2)}
