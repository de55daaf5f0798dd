"""From a model's probabilities to what is said about an author."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from hsprofile.authors.feed import Feed
from hsprofile.errors import InputError
from hsprofile.text.hashing import is_content
from hsprofile.text.tokens import split_words

MIN_POSTS, MIN_WORDS = 5, 20
TOO_LITTLE_TEXT = "too little text"


def has_enough_text(feed: Feed) -> bool:
    """Whether the feed has MIN_POSTS posts with a word or emoji in them, and MIN_WORDS of those in all."""
    words = (sum(is_content(word) for piece in post.split() for word in split_words(piece)) for post in feed)
    totals = enumerate(accumulate(filter(None, words)), 1)
    return any(n_posts >= MIN_POSTS and n_words >= MIN_WORDS for n_posts, n_words in totals)


@dataclass(frozen=True, kw_only=True)
class Decision:
    """`positive` is the label whose probability is reported: by default 1, or else each author's likeliest label."""

    threshold: float | None = None
    prevalence: float | None = None
    positive: str | None = None

    def target(self, labels: Sequence[str]) -> int | None:
        """The position of the positive label, if there is one. Also checks the settings."""
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold must lie between 0 and 1, not {self.threshold}")
        if self.prevalence is not None and not 0 < self.prevalence < 1:
            raise InputError(f"the prevalence must be a fraction above 0 and below 1, not {self.prevalence}")
        folded = [label.lower() for label in labels]
        if self.positive is None and folded == ["0", "1"]:
            return 1
        if self.positive is None and self.threshold is None and self.prevalence is None:
            return None
        if (positive := str(self.positive).lower()) not in folded:
            raise InputError(f"say with --positive which label the probability is for: {', '.join(labels)}")
        return folded.index(positive)

    def odds_factor(self, training_share: float) -> float:
        """Bayes' rule for a population with another share of the positive label than the training authors had."""
        if self.prevalence is None:
            return 1.0
        return self.prevalence / (1 - self.prevalence) * (1 - training_share) / training_share

    def apply(self, probabilities: np.ndarray, counts: dict[str, int]) -> tuple[np.ndarray, list[str]]:
        """The reported probability and the label of each author. `counts` are the training authors by label."""
        labels = list(counts)
        if (target := self.target(labels)) is None:
            return probabilities.max(1), [labels[i] for i in probabilities.argmax(1)]
        adjusted = probabilities.copy()
        adjusted[:, target] *= self.odds_factor(counts[labels[target]] / sum(counts.values()))
        adjusted /= adjusted.sum(1, keepdims=True)
        reported = adjusted[:, target].copy()
        if self.threshold is not None:
            adjusted[:, target] = np.where(reported >= self.threshold, np.inf, -np.inf)
        return reported, [labels[i] for i in adjusted.argmax(1)]
