"""Blocks are given an author's posts and nothing else, so no id, file name or label can reach a feature."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import TypeAlias

from hsprofile import limits
from hsprofile.errors import InputError

Feed: TypeAlias = Sequence[str]


class _Canonical(tuple[str, ...]):
    """Marks a feed as checked, so that each layer can ask for that at no cost."""


def canonical(feed: Feed) -> tuple[str, ...]:
    """Trimmed, without blank posts, and sorted, so that neither spacing nor order can move the last bit of a sum."""
    if isinstance(feed, _Canonical):
        return feed
    posts = _Canonical(sorted(filter(None, _stripped(feed))))
    if cause := limits.excess(len(posts), max(map(len, posts), default=0), sum(map(len, posts))):
        raise InputError(f"a feed cannot be scored: {cause}")
    return posts


def checked_texts(posts: Iterable[str]) -> list[str]:
    """Any number of posts that are judged one by one: trimmed, and in their order."""
    texts = _stripped(posts)
    if cause := limits.excess(0, max(map(len, texts), default=0), 0):
        raise InputError(f"the list cannot be scored: {cause}")
    return texts


def _stripped(posts: Iterable[str]) -> list[str]:
    try:
        # A string, a dict and a data frame all iterate as strings, but not as posts.
        if isinstance(posts, str | Mapping) or hasattr(posts, "columns"):
            raise TypeError
        return list(map(str.strip, posts))
    except TypeError:
        raise InputError("a feed must be a list of strings, one for each post") from None


def subset(feed: Feed, kept: Iterable[bool]) -> tuple[str, ...]:
    """Some of a canonical feed's posts, which need no second check."""
    return _Canonical(compress(feed, kept))
