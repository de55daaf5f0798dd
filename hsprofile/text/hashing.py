"""Posts as hashed words, character n-grams and word pairs. A model built on these stores no text."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hsprofile.text.arrays import run_sums
from hsprofile.text.spelling import MIX, Spelling
from hsprofile.text.tokens import Splitter, Tokens, split_words, tokenize

if TYPE_CHECKING:
    from scipy import sparse

_FIRST_EMOJI = "\u2600"


class _Words(NamedTuple):
    """The features of each distinct word."""

    hashes: np.ndarray
    buckets: np.ndarray
    grams: list[tuple[np.ndarray, np.ndarray]]  # by size: buckets, word after word, and how many each word has
    gram_scales: np.ndarray  # gives a word's n-grams unit length together


class _Content(NamedTuple):
    """The tokens that count, in reading order."""

    positions: np.ndarray  # among all tokens
    words: np.ndarray
    pairs: np.ndarray  # the bucket of the pair that each ends
    per_post: np.ndarray  # how many of them each post has
    post_scales: np.ndarray


@dataclass(frozen=True)
class Hashed:
    """A token is its word, its character n-grams and the pair that it ends. A post is its tokens over √length.

    Each of those falls into one of 2^`bits` buckets (the hashing trick, Weinberger et al. 2009). Masks and
    punctuation carry no weight: they tell the training sets apart, not hate from the rest.

    >>> Hashed(tokenize(("a", "#URL# !")), bits=8).post_scores(np.ones((256, 1))).tolist()
    [[3.0], [0.0]]
    """

    tokens: Tokens
    bits: int

    def post_scores(self, weights: np.ndarray) -> np.ndarray:
        """`matrix() @ weights`, for buckets by scorers. A word's n-grams are summed once, however often it occurs."""
        content = self._content
        sums = [run_sums(self._unscaled(column), content.per_post) for column in weights.T]
        return np.asarray(np.column_stack(sums) * content.post_scales[:, None])

    def token_scores(self, weights: np.ndarray) -> np.ndarray:
        """Each token's part of its post's scores."""
        content = self._content
        unscaled = np.column_stack([self._unscaled(column) for column in weights.T])
        scores = np.zeros((len(self.tokens.ids), weights.shape[1]), unscaled.dtype)
        scores[content.positions] = unscaled * np.repeat(content.post_scales, content.per_post)[:, None]
        return scores

    def matrix(self) -> "sparse.csr_array":
        """Posts by buckets, for training."""
        words, content, n_buckets = self._words, self._content, 1 << self.bits
        ones = np.ones(len(words.buckets), np.float32)
        word_features = _rows(ones, words.buckets, ones.astype(int), n_buckets)
        for buckets, counts in words.grams:
            word_features += _rows(words.gram_scales, buckets, counts, n_buckets)
        post_words = _rows(content.post_scales, content.words, content.per_post, len(words.buckets))
        post_pairs = _rows(content.post_scales, content.pairs, content.per_post, n_buckets)
        return post_words @ word_features + post_pairs

    def _unscaled(self, weights: np.ndarray) -> np.ndarray:
        """One scorer's sum over the features of each token that counts."""
        weights = np.ascontiguousarray(weights, np.promote_types(weights.dtype, np.float32))
        words, content = self._words, self._content
        gram_sums = sum(run_sums(weights.take(buckets), counts) for buckets, counts in words.grams)
        word_scores = weights.take(words.buckets) + gram_sums * words.gram_scales
        return np.asarray(word_scores.take(content.words) + weights.take(content.pairs))

    @cached_property
    def _words(self) -> _Words:
        spelling = Spelling.of(self.tokens.types)
        hashes = spelling.word_hashes()
        grams = [(self._bucket(gram_hashes), counts) for gram_hashes, counts in spelling.gram_hashes()]
        n_grams = np.sum([counts for _, counts in grams], axis=0)
        return _Words(hashes, self._bucket(hashes), grams, _inverse_root(n_grams))

    @cached_property
    def _content(self) -> _Content:
        tokens = self.tokens
        type_counts = np.fromiter(map(is_content, tokens.types), bool)
        positions = np.flatnonzero(type_counts.take(tokens.ids))
        words, posts = tokens.ids.take(positions), tokens.posts.take(positions)
        hashes = self._words.hashes.take(words)
        follows_another = np.diff(posts, prepend=-1) == 0
        previous = np.roll(hashes, 1) * follows_another
        pairs = self._bucket((previous + np.uint32(1)) * MIX + hashes)
        per_post = np.bincount(posts, minlength=tokens.n_posts)
        return _Content(positions, words, pairs, per_post, _inverse_root(per_post))

    def _bucket(self, hashes: np.ndarray) -> np.ndarray:
        """The top bits, once the low ones have been stirred into them."""
        stirred = (hashes ^ (hashes >> 15)) * MIX
        return np.asarray(stirred >> (32 - self.bits), np.intp)


@lru_cache(maxsize=1)  # an explanation asks for the posts' scores, and then for their tokens'
def hashed(posts: tuple[str, ...], bits: int, split: Splitter = split_words) -> Hashed:
    return Hashed(tokenize(posts, split), bits)


def is_content(word: str) -> bool:
    """A word or an emoji."""
    return word != "rt" and (word[0].isalnum() or word[0] >= _FIRST_EMOJI)


def _inverse_root(counts: np.ndarray) -> np.ndarray:
    return np.asarray(1 / np.sqrt(np.maximum(counts, 1), dtype=np.float32))


def _rows(values: np.ndarray, columns: np.ndarray, counts: np.ndarray, width: int) -> "sparse.csr_array":
    """Row i has `values[i]` in each of its `counts[i]` columns."""
    from scipy import sparse  # its import takes longer than a small prediction

    bounds = np.r_[0, counts.cumsum()]
    layout = columns.astype(np.int32), bounds.astype(np.int32)
    return sparse.csr_array((np.repeat(values, counts), *layout), shape=(len(counts), width))
