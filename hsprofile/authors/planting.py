"""Feeds with known posts put in, for training and for audits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from hsprofile.authors.feed import Feed


@dataclass(frozen=True)
class Pool:
    hateful: tuple[str, ...]
    harmless: tuple[str, ...]

    @classmethod
    def of(cls, sets: Sequence[tuple[Sequence[str], Sequence[int]]]) -> Self:
        """From sets of texts and their labels."""
        posts = [post for texts, labels in sets for post in zip(texts, labels, strict=True)]
        return cls(tuple(text for text, label in posts if label), tuple(text for text, label in posts if not label))


def plant(feed: Feed, pool: Sequence[str], n_posts: int, rng: np.random.Generator) -> list[str]:
    """`feed` with `n_posts` of its posts replaced by posts from `pool`, which repeat only if there are too few."""
    posts = list(feed)
    places = rng.permutation(len(posts))[:n_posts]
    for place, pick in zip(places, rng.choice(len(pool), len(places), replace=len(places) > len(pool)), strict=True):
        posts[place] = pool[pick]
    return posts
