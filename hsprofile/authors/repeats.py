"""What a feed repeats. Saying something again, in the same post or another, is no new evidence."""

import zlib
from typing import NamedTuple

import numpy as np

from hsprofile.text.tokens import Tokens

_MIX = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio: a product's top bits depend on all of its input
_CONTEXT_BITS = 24  # a context is only compared with those of the same word in the same feed


class Uses(NamedTuple):
    """One entry for each fresh use of a word."""

    feeds: np.ndarray
    words: np.ndarray  # positions in the tokens' `types`


class Hashes(NamedTuple):
    """Numbers that stand for text. They depend on the words alone, so they are the same in any batch."""

    tokens: np.ndarray
    places: np.ndarray  # each token's position in its post
    posts: np.ndarray


def hash_text(tokens: Tokens) -> Hashes:
    by_type = np.fromiter(map(zlib.crc32, map(str.encode, tokens.types)), np.uint64, len(tokens.types))
    by_token = by_type[tokens.ids]
    bounds = np.searchsorted(tokens.posts, np.arange(tokens.n_posts + 1))
    places = np.arange(len(by_token)) - bounds[tokens.posts]
    in_place = _scramble(by_token << np.uint64(32) | (places + 1).astype(np.uint64))
    running_sums = np.r_[np.uint64(0), in_place.cumsum()]
    return Hashes(by_token, places, np.diff(running_sums[bounds]))


def first_sayings(hashes: Hashes, owners: np.ndarray) -> np.ndarray:
    """The posts, in order, whose words no earlier post of their feed has. `owners` gives each post's feed."""
    in_feed = hashes.posts + owners.astype(np.uint64) * _MIX
    _, firsts = np.unique(in_feed, return_index=True)
    return np.sort(firsts)


def fresh_uses(tokens: Tokens, hashes: Hashes, owners: np.ndarray) -> Uses:
    """Each feed's words, once for every different pair of words that they follow.

    This is Kneser and Ney's (1995) continuation count. In ordinary text it is close to the plain count, but a post
    or a phrase adds nothing when it is said again. Before a post's first word stands the post itself, so opening
    many posts with one word counts as using it in many places within one long post does.
    """
    own_post = hashes.posts[tokens.posts]
    last = np.where(hashes.places >= 1, np.roll(hashes.tokens, 1), own_post)
    before_last = np.where(hashes.places >= 2, np.roll(hashes.tokens, 2), own_post)
    contexts = _scramble(before_last * _MIX + last) >> np.uint64(64 - _CONTEXT_BITS)

    # Sorting one packed number is several times quicker than finding distinct rows.
    n_types = max(len(tokens.types), 1)
    cells = owners[tokens.posts] * n_types + tokens.ids
    packed = np.sort(cells.astype(np.uint64) << np.uint64(_CONTEXT_BITS) | contexts)
    is_new = np.ones(len(packed), bool)
    is_new[1:] = packed[1:] != packed[:-1]
    fresh_cells = (packed[is_new] >> np.uint64(_CONTEXT_BITS)).astype(np.int64)
    return Uses(*np.divmod(fresh_cells, n_types))


def _scramble(values: np.ndarray) -> np.ndarray:
    mixed = values * _MIX
    return np.asarray((mixed ^ (mixed >> np.uint64(32))) * _MIX)
