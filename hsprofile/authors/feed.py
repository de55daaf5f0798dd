"""Blocks are given an author's posts and nothing else, so no id, file name or label can reach a feature."""

from collections.abc import Mapping, Sequence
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
    try:
        # A string, a dict and a data frame all iterate as strings, but not as posts.
        if isinstance(feed, str | Mapping) or hasattr(feed, "columns"):
            raise TypeError
        posts = _Canonical(sorted(filter(None, map(str.strip, feed))))
    except TypeError:
        raise InputError("a feed must be a list of strings, one for each post") from None
    if cause := limits.excess(len(posts), max(map(len, posts), default=0), sum(map(len, posts))):
        raise InputError(f"a feed cannot be scored: {cause}")
    return posts
