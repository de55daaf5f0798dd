"""How much hate and abuse a feed holds, by a post classifier that never saw an author's label."""

from abc import abstractmethod
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from hsprofile.authors.batch import Batch
from hsprofile.authors.blocks.base import Shares, feed_means, posts_of
from hsprofile.authors.blocks.standardised import Standardised
from hsprofile.authors.feed import Feed
from hsprofile.posts.classifier import PostClassifier, sigmoid
from hsprofile.posts.labels import ABUSE, HATE
from hsprofile.posts.screen import Screen
from hsprofile.posts.windows import MAX_WHOLE, windows
from hsprofile.text.arrays import lengths_of
from hsprofile.text.pieces import pieces_of

SIGNALS = [HATE, ABUSE]
_WORDS_PER_POST = 15  # so that a rate reads as a share of ordinary posts
_FLOOR = 1e-3  # keeps the logarithm of a spotless feed finite


@dataclass(kw_only=True, eq=False)
class Rates(Standardised):
    """The log of the expected number of hateful posts for each 15 words, and the same for abusive posts.

    Counting by words, and reading long posts in windows, keeps the rates from depending on how text is split in posts.
    """

    weight: float = 0.2

    @abstractmethod
    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """Texts that are no longer than a window, by `SIGNALS`."""

    def raw(self, feeds: Sequence[Feed]) -> np.ndarray:
        expected, sizes = self._of_feeds(feeds)
        means = feed_means(feeds, np.column_stack([expected, sizes]))
        return np.asarray(np.log(_FLOOR + means[:, :-1] / means[:, -1:].clip(1e-9)))

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        """A feature is split by how far each post lies above the rate at which that feature would be 0."""
        expected, sizes = self._by_post(feed)
        excess = expected - sizes[:, None] * (np.exp(self.means_) - _FLOOR)
        totals = excess.sum(0)
        fractions = np.divide(excess, totals, out=np.zeros_like(excess), where=totals != 0)
        return Shares(fractions @ (self._transform([feed])[0] * weights))

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        has_posts = np.array([bool(feed) for feed in feeds])
        return np.asarray(super()._transform(feeds) * has_posts[:, None])

    def _of_feeds(self, feeds: Sequence[Feed]) -> tuple[np.ndarray, np.ndarray]:
        return self._by_post(posts_of(feeds))

    def _by_post(self, posts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each post's expected count of either signal, and its size in ordinary posts."""
        by_post = list(map(windows, posts))
        texts = list(chain.from_iterable(by_post))
        owners = np.repeat(np.arange(len(posts)), list(map(len, by_post)))
        probabilities = sigmoid(self.logits(texts).astype(float))
        sums = np.column_stack([np.bincount(owners, column, len(posts)) for column in probabilities.T])
        n_words = _n_words(posts)
        overlaps = np.bincount(owners, _n_words(texts), len(posts)) / n_words  # how often windows read each word
        return sums / overlaps.clip(1)[:, None], n_words / _WORDS_PER_POST


@dataclass(kw_only=True, eq=False)
class ScreenRates(Rates):
    """The rates by the post classifier's quick screen."""

    screen: Screen

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        return self.screen.logits(texts)[:, SIGNALS]

    def _of_feeds(self, feeds: Sequence[Feed]) -> tuple[np.ndarray, np.ndarray]:
        """Cutting posts into pieces costs more than the screen, so it reads the very posts that the batch has cut."""
        posts, rows = Batch.of(feeds).source
        expected = sigmoid(self.logits(posts).astype(float))
        n_words = np.bincount(pieces_of(posts).posts, minlength=len(posts)).clip(1)
        if len(long := np.flatnonzero(lengths_of(posts) > MAX_WHOLE)):
            expected[long], _ = self._by_post([posts[row] for row in long])
        return expected[rows], n_words[rows] / _WORDS_PER_POST


@dataclass(kw_only=True, eq=False)
class ClassifierRates(Rates):
    """The rates by the whole post classifier."""

    classifier: PostClassifier

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        logits = ChainMap(self._known, dict(zip(new, self.classifier.logits(new)[:, SIGNALS], strict=True)))
        return np.reshape([logits[text] for text in texts], (-1, len(SIGNALS)))

    def _fit(self, feeds: Sequence[Feed]) -> None:
        texts = [window for post in posts_of(feeds) for window in windows(post)]
        self._known.update(zip(texts, self.logits(texts), strict=True))
        super()._fit(feeds)

    @cached_property
    def _known(self) -> dict[str, np.ndarray]:
        """The training posts' logits, which calibration and cross-validation ask for many times. They are not saved."""
        return {}


def _n_words(texts: Sequence[str]) -> np.ndarray:
    return np.fromiter((len(text.split()) for text in texts), float, len(texts)).clip(1)
