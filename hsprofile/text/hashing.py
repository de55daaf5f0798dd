"""Posts as hashed words, character n-grams and word pairs. A model built on these stores no text."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy import sparse

from hsprofile.text.tokens import Tokens, tokenize

GRAM_SIZES = (3, 4, 5)
MAX_WORD = 30
_MIX = np.uint32(0x9E3779B1)  # Knuth's multiplier; a hash's top bits choose its bucket
_MIX_POWERS = np.cumprod(np.full(MAX_WORD + 2, _MIX), dtype=np.uint32)
_UNACCENTED = np.arange(256, dtype=np.uint32)
_UNACCENTED[[*map(ord, "áéíóúü")]] = [*map(ord, "aeiouu")]  # people often leave accents out


@dataclass(frozen=True)
class Hashed:
    """A token is its word, its character n-grams and the pair that it ends. A post is its tokens over √length.

    Masks and punctuation carry no weight: they tell the training sets apart, not hate from the rest.
    """

    tokens: Tokens
    bits: int

    def post_scores(self, weights: np.ndarray) -> np.ndarray:
        """`matrix() @ weights`, for buckets by scorers. A word's n-grams are summed once, however often it occurs."""
        return self._scores(weights, self.tokens.posts, self.tokens.n_posts)

    def token_scores(self, weights: np.ndarray) -> np.ndarray:
        """Each token's part of its post's scores."""
        return self._scores(weights, np.arange(len(self.tokens.ids)), len(self.tokens.ids))

    def matrix(self) -> sparse.csr_array:
        """Posts by buckets, for training."""
        words, pairs = self._by(self.tokens.posts, self.tokens.n_posts)
        return words @ self._words + pairs

    def _scores(self, weights: np.ndarray, rows: np.ndarray, n_rows: int) -> np.ndarray:
        words, pairs = self._by(rows, n_rows)
        return np.asarray(words @ (self._words @ weights) + pairs @ weights)

    def _by(self, rows: np.ndarray, n_rows: int) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The scaled tokens gathered into `rows`, which rise: as rows by words, and as rows by pairs' buckets."""
        kept, pairs, scales = self._layout
        starts = np.r_[0, np.bincount(rows[kept], minlength=n_rows).cumsum()].astype(np.int32)
        return (
            sparse.csr_array((scales, self.tokens.ids[kept], starts), shape=(n_rows, len(self.tokens.types))),
            sparse.csr_array((scales, pairs, starts), shape=(n_rows, 1 << self.bits)),
        )

    @cached_property
    def _spelling(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """All words' characters, each word between spaces; the word that each belongs to; and each word's hash."""
        padded = [f" {word[:MAX_WORD]} " for word in self.tokens.types]
        characters = np.frombuffer("".join(padded).encode("utf-32-le"), "<u4")
        characters = np.where(characters < 256, _UNACCENTED[characters & 255], characters)
        lengths = np.fromiter(map(len, padded), np.int32)
        starts, owners = lengths.cumsum() - lengths, np.repeat(np.arange(len(padded), dtype=np.int32), lengths)
        terms = characters * _MIX_POWERS[np.arange(len(owners)) - starts[owners]]
        return characters, owners, np.add.reduceat(terms, starts, dtype=np.uint32)

    @cached_property
    def _words(self) -> sparse.coo_array:
        """Words by buckets: 1 for the word, and its n-grams scaled to unit length together."""
        characters, owners, hashes = self._spelling
        rows, grams, rolling = [], [], characters
        for size in range(2, max(GRAM_SIZES) + 1):
            rolling = rolling[:-1] * _MIX + characters[size - 1 :]
            if size in GRAM_SIZES:
                inside = owners[: len(rolling)] == owners[size - 1 :]
                rows.append(owners[: len(rolling)][inside])
                grams.append(rolling[inside])
        row = np.concatenate(rows)
        values = np.r_[np.ones(len(hashes)), (np.bincount(row) ** -0.5)[row]].astype(np.float32)
        cells = np.r_[np.arange(len(hashes), dtype=np.int32), row], self._bucket(np.concatenate([hashes, *grams]))
        return sparse.coo_array((values, cells), shape=(len(hashes), 1 << self.bits))

    @cached_property
    def _layout(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The tokens that count, the bucket of the pair that each ends, and each one's scale."""
        counts = np.fromiter(map(is_content, self.tokens.types), bool)
        kept = np.flatnonzero(counts[self.tokens.ids])
        hashes, posts = self._spelling[2][self.tokens.ids[kept]], self.tokens.posts[kept]
        before = np.roll(hashes, 1) * (np.diff(posts, prepend=-1) == 0)
        scales = 1 / np.sqrt(np.bincount(posts)[posts], dtype=np.float32)
        return kept, self._bucket((before + np.uint32(1)) * _MIX + hashes), scales

    def _bucket(self, hashes: np.ndarray) -> np.ndarray:
        return np.asarray(((hashes ^ (hashes >> 15)) * _MIX >> (32 - self.bits)).astype(np.int32))


@lru_cache(maxsize=1)  # an explanation asks for the posts' scores, and then for their tokens'
def hashed(posts: tuple[str, ...], bits: int) -> Hashed:
    return Hashed(tokenize(posts), bits)


def is_content(word: str) -> bool:
    """A word or an emoji."""
    return word != "rt" and (word[0].isalnum() or word[0] >= "\u2600")
