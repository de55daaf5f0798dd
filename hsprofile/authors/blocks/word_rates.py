"""How hateful and how abusive a feed's words are, by the post classifier's quick screen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.authors.batch import Batch
from hsprofile.authors.blocks.base import Shares
from hsprofile.authors.blocks.log_rates import SIGNALS, LogRates
from hsprofile.authors.blocks.vocabulary import Vocabulary
from hsprofile.authors.blocks.word_uses import count_uses, used_words
from hsprofile.authors.feed import Feed
from hsprofile.errors import ModelError
from hsprofile.estimator import learned, unsaved
from hsprofile.posts.classifier import sigmoid
from hsprofile.posts.screen import Screen

_WORDS_PER_POST = 4  # a word's weight is what it would have as the only telling one in a post this short


@dataclass(kw_only=True, eq=False)
class WordRates(LogRates):
    """The log of how far the feed's words, one by one, raise the screen's mean probability of hate, and of abuse.

    The screen rates the training authors' words once, in `fit`. Prediction then only counts words, which is quick and
    does not depend on how they are split into posts. Words that few training authors used count as harmless.
    """

    screen: Screen | None = unsaved()
    floor: float = 1e-3
    max_terms: int | None = 50_000
    vocabulary_: Vocabulary = learned()
    probabilities_: np.ndarray = learned()  # words by signals

    def totals(self, feeds: Sequence[Feed]) -> tuple[np.ndarray, np.ndarray]:
        batch = Batch.of(feeds)
        return count_uses(batch, self.vocabulary_) @ self.probabilities_, batch.n_uses

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        """A word's part is split evenly between its occurrences."""
        batch = Batch([feed])
        tokens = batch.tokens
        if not len(tokens.ids):
            return Shares(self._split(feed, weights, np.zeros((len(feed), len(SIGNALS))), np.zeros(len(feed))))
        n_uses = np.bincount(batch.uses.words, minlength=len(tokens.types))
        with_unknown = np.vstack([self.probabilities_, np.zeros(len(SIGNALS))])
        counts = n_uses[:, None] * with_unknown[self.vocabulary_.columns(tokens.types)]
        by_type = self._split(feed, weights, counts, n_uses) / np.bincount(tokens.ids)
        return Shares.of_tokens(tokens, by_type[tokens.ids])

    def _fit(self, feeds: Sequence[Feed]) -> None:
        if self.screen is None:
            raise ModelError("a saved model holds no screen, so it cannot be fitted again: start from a recipe")
        self.vocabulary_ = Vocabulary.of(used_words(Batch.of(feeds)), self.max_terms)
        words = list(map(str.upper, self.vocabulary_.terms))  # the screen passes over masks, which it knows in capitals
        bias = self.screen.bias[SIGNALS]
        weights = self.screen.logits(words)[:, SIGNALS] - bias
        raised = sigmoid(bias + weights.astype(float) / _WORDS_PER_POST**0.5) - sigmoid(bias)
        self.probabilities_ = raised.clip(0)
        super()._fit(feeds)
