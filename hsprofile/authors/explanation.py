"""A linear profiler's score, traced to posts and words by its own arithmetic."""

from dataclasses import dataclass
from itertools import islice
from typing import TypeGuard, cast

import numpy as np

from hsprofile.authors.blocks.base import AdditiveBlock, tokens_of
from hsprofile.authors.feed import Feed
from hsprofile.authors.linear import LinearProfiler
from hsprofile.authors.profiler import Profiler
from hsprofile.records import Finding, Score
from hsprofile.text.hashing import is_content
from hsprofile.text.stopwords import STOP_WORDS
from hsprofile.text.tokens import split_words


@dataclass(frozen=True)
class WeighedPost:
    index: int  # its position in the feed as given
    text: str
    weight: float  # what it adds to the log-odds
    pieces: list[tuple[str, float]]  # the text split at white space, with what the words of each piece add
    finding: Finding | None = None  # given by the hate model


@dataclass(frozen=True)
class Explanation:
    """`baseline` plus all posts' weights is the log-odds of the reported label against the likeliest other one."""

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
    places = [place for place, post in enumerate(posts) if post.strip()]
    feed = [posts[place] for place in places]
    weights, baseline = _direction(profiler, feed, target)
    tokens = tokens_of([feed])
    by_post, by_token, start = np.zeros(len(feed)), np.zeros(len(tokens.ids)), 0
    for block in cast(dict[str, AdditiveBlock], profiler.blocks).values():
        shares = block.shares(feed, weights[start : (start := start + block.width)])
        by_post += shares.posts
        by_token += 0 if shares.tokens is None else shares.tokens

    def post(row: int) -> WeighedPost:
        own = iter(by_token[slice(*np.searchsorted(tokens.posts, [row, row + 1]))].tolist())
        pieces = [(piece, sum(islice(own, len(split_words(piece))), 0.0)) for piece in feed[row].split()]
        return WeighedPost(places[row], feed[row], float(by_post[row]), pieces)

    by_word = np.bincount(tokens.ids, by_token)
    summed = sorted(zip(tokens.types, by_word.tolist(), strict=True), key=lambda pair: -pair[1])
    # Function words would head every list by their sheer number, and tell a reader nothing.
    words = [(word, weight) for word, weight in summed if is_content(word) and word not in STOP_WORDS[score.lang]]
    heaviest = [post(row) for row in np.argsort(-by_post, kind="stable")[:n_posts]]
    return Explanation(score.probability, score.label, baseline, heaviest, words)


def _direction(profiler: LinearProfiler, feed: Feed, target: int | None) -> tuple[np.ndarray, float]:
    """The calibrated weights and offset of the target's log-odds against its closest rival."""
    if len(profiler.classes_) == 2 and target is not None:
        rival = 1 - target
    else:
        ranked = np.argsort(-profiler.predict_proba([feed])[0], kind="stable").tolist()
        target = ranked[0] if target is None else target
        rival = next(label for label in ranked if label != target)
    [[slope]], [offsets] = profiler.scaling([len(feed)])
    return slope * (profiler.weights_[:, target] - profiler.weights_[:, rival]), float(offsets[target] - offsets[rival])
