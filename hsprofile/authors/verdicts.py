"""From a model's probabilities to what is said about an author."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.errors import InputError, option
from hsprofile.labels import default_positive, meaning
from hsprofile.text.hashing import is_content
from hsprofile.text.tokens import split_words

MIN_POSTS, MIN_WORDS = 5, 20
MIN_DIFFERENT_WORDS = 50  # more than one tweet holds
TOO_LITTLE_TEXT = "too little text"

# What follows the first character of an emoji sequence: a joined emoji, a skin tone, a tag, or a flag's second letter.
_EMOJI_TAIL = re.compile(
    "\u200d[\u2190-\u2bff\U0001f000-\U0001faff]|[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
    "|([\U0001f1e6-\U0001f1ff])[\U0001f1e6-\U0001f1ff]"
)


def has_enough_text(feed: Iterable[str]) -> bool:
    """Whether the feed has MIN_WORDS words in MIN_POSTS different posts, or else MIN_DIFFERENT_WORDS different words.

    An emoji, or a sequence that is drawn as one, is a word. Mentions, links, hashtags and punctuation are not.

    >>> has_enough_text(["I would die for a slice of that cake"] * 200)
    False
    """
    posts: set[tuple[str, ...]] = set()
    different_words: set[str] = set()
    n_words = 0
    for words in map(_words, feed):
        if not words or words in posts:
            continue
        posts.add(words)
        different_words.update(words)
        n_words += len(words)
        if (len(posts) >= MIN_POSTS and n_words >= MIN_WORDS) or len(different_words) >= MIN_DIFFERENT_WORDS:
            return True
    return False


def _words(post: str) -> tuple[str, ...]:
    pieces = _EMOJI_TAIL.sub(r"\1", post).split()
    return tuple(word for piece in pieces for word in split_words(piece) if is_content(word))


@dataclass(frozen=True, kw_only=True)
class Decision:
    """`positive` is the label whose probability is reported: by default 1, or else the label that an author gets."""

    threshold: float | None = None
    prevalence: float | None = None
    positive: str | None = None

    def target(self, labels: Sequence[str]) -> int | None:
        """The position of the positive label, if there is one. Also checks the settings."""
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold must lie between 0 and 1, not {self.threshold}")
        if self.prevalence is not None and not 0 < self.prevalence < 1:
            raise InputError(f"the prevalence must be a fraction above 0 and below 1, not {self.prevalence}")
        if self.positive is None:
            target = default_positive(labels)
            if target is not None or (self.threshold is None and self.prevalence is None):
                return target
        elif meaning(self.positive) in (meanings := [meaning(label) for label in labels]):
            return meanings.index(meaning(self.positive))
        raise InputError(f"say with {option('positive')} which label the probability is for: {', '.join(labels)}")

    def odds_factor(self, training_share: float) -> float:
        """Bayes' rule for a population with another share of the positive label than the training authors had."""
        if self.prevalence is None:
            return 1.0
        return self.prevalence / (1 - self.prevalence) * (1 - training_share) / training_share

    def apply(
        self, probabilities: np.ndarray, counts: Mapping[str, float], *, evenly: bool = False
    ) -> tuple[np.ndarray, list[str]]:
        """The reported probability and the label of each author. `counts` are the training authors by label.

        An author gets the likeliest label. With `evenly`, and unless a prevalence is given, each probability is first
        divided by its label's count. That is the cut with the best balanced accuracy (Elkan 2001).
        """
        labels, sizes = list(counts), np.array(list(counts.values()))
        target = self.target(labels)
        adjusted = probabilities.copy()
        if target is not None:
            adjusted[:, target] *= self.odds_factor(sizes[target] / sizes.sum())
            adjusted /= adjusted.sum(1, keepdims=True)
        merits = adjusted / sizes if evenly and self.prevalence is None else adjusted.copy()
        if self.threshold is not None:
            merits[:, target] = np.where(adjusted[:, target] >= self.threshold, np.inf, -np.inf)
        chosen = merits.argmax(1)
        reported = adjusted[np.arange(len(chosen)), chosen] if target is None else adjusted[:, target]
        return reported, [labels[place] for place in chosen]
