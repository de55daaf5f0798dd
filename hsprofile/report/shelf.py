"""Keep the feeds of the highest-ranked authors, within a size, however many authors pass by."""

from typing import TypeAlias

Rank: TypeAlias = tuple[bool, float, str, str]  # as `Score.rank` gives it: the lowest is the first


class Shelf:
    """Holds the longest run of first-ranked feeds that fits in `n_bytes`, whatever order they are added in.

    >>> shelf = Shelf(n_bytes=7)
    >>> for rank, feed in (3, b"c"), (1, b"aaaa"), (2, b"bbbb"):
    ...     shelf.add(rank, feed)
    >>> shelf.contents()
    {1: b'aaaa'}
    """

    def __init__(self, n_bytes: int) -> None:
        self._room = n_bytes
        self._used = 0
        self._feeds: dict[Rank, bytes] = {}
        self._first_dropped: Rank | None = None

    def add(self, rank: Rank, feed: bytes | None) -> None:
        """A feed that could never fit is passed over, and does not shut out those below it."""
        is_too_low = self._first_dropped is not None and rank > self._first_dropped
        if feed is None or is_too_low or len(feed) > self._room:
            return
        self._feeds[rank] = feed
        self._used += len(feed)
        if self._used > 2 * self._room:  # so that sorting is seldom needed
            self._trim()

    def contents(self) -> dict[Rank, bytes]:
        self._trim()
        return self._feeds

    def _trim(self) -> None:
        self._feeds = dict(sorted(self._feeds.items()))
        while self._used > self._room:
            self._first_dropped, feed = self._feeds.popitem()
            self._used -= len(feed)
