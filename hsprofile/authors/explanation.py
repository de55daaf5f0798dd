"""A linear profiler's score, traced to posts and words by its own arithmetic."""

from dataclasses import dataclass
from itertools import islice
from typing import TypeGuard, cast

import numpy as np

from hsprofile.authors.batch import Batch
from hsprofile.authors.blocks.base import AdditiveBlock
from hsprofile.authors.feed import Feed
from hsprofile.authors.linear import LinearProfiler
from hsprofile.authors.profiler import Profiler
from hsprofile.records import Finding, Score
from hsprofile.text.hashing import is_content
from hsprofile.text.stopwords import STOP_WORDS
from hsprofile.text.tokens import Tokens, split_words


@dataclass(frozen=True)
class WeighedPost:
    """One post's part in a score."""

    index: int  # its position in the feed as given
    text: str
    weight: float  # what it adds to the log-odds
    pieces: list[tuple[str, float]]  # the text split at white space, with what the words of each piece add
    finding: Finding | None = None  # given by the hate model


@dataclass(frozen=True)
class Explanation:
    """`baseline` plus all posts' weights is the log-odds of the reported label against the likeliest other one.

    >>> import math, hsprofile
    >>> why = hsprofile.load("evidence").explain(["Rain at last", "This traffic is a disgrace"], "en")
    >>> log_odds = why.baseline + sum(post.weight for post in why.posts)
    >>> math.isclose(1 / (1 + math.exp(-log_odds)), why.probability, abs_tol=1e-5)
    True
    """

    probability: float | None
    label: str | None
    baseline: float
    posts: list[WeighedPost]  # heaviest first
    words: list[tuple[str, float]]  # heaviest first, each summed over the feed; without function words
    note: str | None = None  # why there is no verdict, or no post to show


def is_explainable(profiler: Profiler) -> TypeGuard[LinearProfiler]:
    additive = all(isinstance(block, AdditiveBlock) for block in profiler.blocks.values())
    return additive and isinstance(profiler, LinearProfiler)


def explain(
    profiler: LinearProfiler, posts: Feed, score: Score, target: int | None, n_posts: int | None
) -> Explanation:
    """A post that only repeats another is not read, and is not listed."""
    batch = profiler.read([posts])
    [feed], tokens = batch, batch.tokens
    weights, baseline = _direction(profiler, batch, target)
    by_post, by_token = _shares(profiler, batch, weights)
    places = _places(feed, posts)

    def weighed(row: int) -> WeighedPost:
        start, end = np.searchsorted(tokens.posts, [row, row + 1])
        pieces = _pieces(feed[row], by_token[start:end])
        return WeighedPost(places[row], posts[places[row]], float(by_post[row]), pieces)

    heaviest = np.lexsort((np.array(places), -by_post))[:n_posts]
    words = _words(tokens, by_token, score.lang)
    return Explanation(score.probability, score.label, baseline, list(map(weighed, heaviest)), words)


def _direction(profiler: LinearProfiler, batch: Batch, target: int | None) -> tuple[np.ndarray, float]:
    """The calibrated weights and offset of the target's log-odds against its closest rival."""
    if len(profiler.classes_) == 2 and target is not None:
        rival = 1 - target
    else:
        probabilities = profiler.predict_proba(batch)
        target = int(profiler.choose(probabilities)[0]) if target is None else target
        rival = next(label for label in np.argsort(-probabilities[0], kind="stable") if label != target)
    [slope], [offsets] = profiler.scaling(profiler.lengths(batch))
    weights = profiler.weights_[:, target] - profiler.weights_[:, rival]
    return slope * weights, float(offsets[target] - offsets[rival])


def _shares(profiler: LinearProfiler, batch: Batch, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each post's and each token's part of the score, over all blocks."""
    [feed] = batch
    blocks = cast(list[AdditiveBlock], list(profiler.blocks.values()))
    ends = np.cumsum([block.width for block in blocks])
    by_post, by_token = np.zeros(len(feed)), np.zeros(len(batch.tokens.ids))
    for block, block_weights in zip(blocks, np.split(weights, ends[:-1]), strict=True):
        shares = block.shares(feed, block_weights)
        by_post += shares.posts
        if shares.tokens is not None:
            by_token += shares.tokens
    return by_post, by_token


def _places(read: Feed, given: Feed) -> list[int]:
    """Where each post that was read stands among those given. Equal posts take their places in turn."""
    free: dict[str, list[int]] = {}
    for place in reversed(range(len(given))):
        free.setdefault(given[place].strip(), []).append(place)
    return [free[post].pop() for post in read]


def _pieces(post: str, by_token: np.ndarray) -> list[tuple[str, float]]:
    remaining = iter(by_token.tolist())
    return [(piece, sum(islice(remaining, len(split_words(piece))), 0.0)) for piece in post.split()]


def _words(tokens: Tokens, by_token: np.ndarray, lang: str) -> list[tuple[str, float]]:
    """Function words are left out: they would head every list by their sheer number, and tell a reader nothing."""
    totals = zip(tokens.types, np.bincount(tokens.ids, by_token).tolist(), strict=True)
    telling = [(word, total) for word, total in totals if is_content(word) and word not in STOP_WORDS[lang]]
    return sorted(telling, key=lambda pair: -pair[1])
