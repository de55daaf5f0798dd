"""How much hate and abuse a feed holds, by a post classifier that never saw an author's label."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from hsprofile.authors.blocks.base import Shares, feed_means, posts_of
from hsprofile.authors.blocks.log_rates import SIGNALS, LogRates
from hsprofile.authors.feed import Feed
from hsprofile.posts.classifier import PostClassifier, sigmoid
from hsprofile.posts.windows import windows

_OVERLAP = 2.5  # about how many windows of a long post hold each of its words
_SHARPNESS = 2  # without it, the faint probabilities of harmless posts add up, and the more so the shorter they are


@dataclass(kw_only=True, eq=False)
class ClassifierRates(LogRates):
    """The log of the number of hateful posts for each word, and the same for abusive posts.

    Counting by words, and reading long posts in windows, keeps the rates from depending on how text is split in posts.
    """

    classifier: PostClassifier
    floor: float = 2e-4

    def totals(self, feeds: Sequence[Feed]) -> tuple[np.ndarray, np.ndarray]:
        means = feed_means(feeds, np.column_stack(self._by_post(posts_of(feeds))))
        sums = means * np.array(list(map(len, feeds)))[:, None]
        return sums[:, :-1], sums[:, -1]

    def shares(self, feed: Feed, weights: np.ndarray) -> Shares:
        return Shares(self._split(feed, weights, *self._by_post(feed)))

    def _fit(self, feeds: Sequence[Feed]) -> None:
        texts = [window for post in posts_of(feeds) for window in windows(post)]
        self._known.update(zip(texts, self._logits(texts), strict=True))
        super()._fit(feeds)

    def _by_post(self, posts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each post's count of either signal, and its number of words. Mere repeats add to neither."""
        by_post = [list(dict.fromkeys(windows(post))) for post in posts]
        n_windows = np.array(list(map(len, by_post)), int)
        texts = list(chain.from_iterable(by_post))
        hits = sigmoid(_SHARPNESS * self._logits(texts).astype(float))
        sizes = np.array([len(set(text.split())) for text in texts])
        owners = np.repeat(np.arange(len(posts)), n_windows)
        sums = np.column_stack([np.bincount(owners, column, len(posts)) for column in (*hits.T, sizes)])
        once = sums / np.minimum(n_windows, _OVERLAP)[:, None]
        return once[:, :-1], once[:, -1]

    def _logits(self, texts: Sequence[str]) -> np.ndarray:
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        logits = ChainMap(self._known, dict(zip(new, self.classifier.logits(new)[:, SIGNALS], strict=True)))
        return np.array([logits[text] for text in texts]).reshape(-1, len(SIGNALS))

    @cached_property
    def _known(self) -> dict[str, np.ndarray]:
        """The training posts' logits, which calibration and cross-validation ask for many times. They are not saved."""
        return {}
