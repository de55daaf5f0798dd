"""Several feeds, with what all blocks would otherwise work out for themselves."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain

import numpy as np

from hsprofile.authors.feed import Feed, canonical, subset
from hsprofile.authors.repeats import Hashes, Uses, first_sayings, fresh_uses, hash_text
from hsprofile.errors import InputError
from hsprofile.text.tokens import Tokens, tokenize


class Batch(tuple[Feed, ...]):
    """A tuple of feeds that splits them into words once, however many blocks ask."""

    @classmethod
    def of(cls, feeds: Iterable[Feed]) -> "Batch":
        """Checked, with each feed in its canonical order."""
        if isinstance(feeds, Batch):
            return feeds
        if not isinstance(feeds, Iterable) or isinstance(feeds, Mapping) or hasattr(feeds, "columns"):
            raise InputError("X must be a list of feeds, and a feed a list of strings, one for each post")
        return cls(map(canonical, feeds))

    @cached_property
    def n_posts(self) -> np.ndarray:
        return np.fromiter(map(len, self), np.int64)

    @cached_property
    def owners(self) -> np.ndarray:
        """The feed that each post is in, with all feeds' posts end to end."""
        return np.repeat(np.arange(len(self)), self.n_posts)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(tuple(chain.from_iterable(self)))

    @cached_property
    def uses(self) -> Uses:
        return fresh_uses(self.tokens, self._hashes, self.owners)

    @cached_property
    def n_uses(self) -> np.ndarray:
        """How much each feed says: its number of words, less those that it only repeats."""
        return np.bincount(self.uses.feeds, minlength=len(self))

    def without_repeats(self) -> "Batch":
        """Of posts in a feed that have the same words, once mentions, links and tags are masked, the first stays."""
        is_kept = np.zeros(len(self.owners), bool)
        is_kept[first_sayings(self._hashes, self.owners)] = True
        if is_kept.all():
            return self
        by_feed = np.split(is_kept, self.n_posts.cumsum()[:-1])
        distinct = Batch(subset(feed, kept.tolist()) for feed, kept in zip(self, by_feed, strict=True))

        # The posts that stay are not split again, and a repeated post had no fresh uses to lose.
        stays = is_kept[self.tokens.posts]
        renumbered = (is_kept.cumsum() - 1).astype(np.int32)[self.tokens.posts[stays]]
        distinct.tokens = Tokens(self.tokens.types, self.tokens.ids[stays], renumbered, int(is_kept.sum()))
        distinct.uses = self.uses
        return distinct

    @cached_property
    def _hashes(self) -> Hashes:
        return hash_text(self.tokens)
