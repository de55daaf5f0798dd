"""Many posts' words as arrays. Python only looks at each distinct piece of text once; numpy does the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count

import numpy as np

from hsprofile.text.masking import MASK, mask

# A mask, a word with any apostrophes inside it, or one visible symbol.
_WORD = re.compile(rf"{MASK.lower()}|\w+(?:'\w+)*|[^\w\s\x00-\x1f\u200b-\u200f\ufe0e\ufe0f\ufeff\ud800-\udfff]")


def split_words(piece: str) -> tuple[str, ...]:
    """The lower-cased words, emoji and punctuation marks in text that holds no white space.

    >>> split_words("@ana:don’t!😎")
    ('#user#', ':', "don't", '!', '😎')
    """
    return (piece.lower(),) if piece.isalpha() and "http" not in piece else _split_mixed(piece)


@lru_cache(maxsize=1 << 15)  # plain words are quicker to split again than to look up
def _split_mixed(piece: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(mask(piece).lower().replace("’", "'")))


def number(items: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct items in order of appearance, and each item's position among them."""
    positions: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(positions.__getitem__, items), np.int32)
    return list(positions), ids


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for each pair, end to end."""
    ranges: np.ndarray = np.arange(lengths.sum()) + np.repeat(starts - (lengths.cumsum() - lengths), lengths)
    return ranges


@dataclass(frozen=True)
class Tokens:
    types: list[str]  # the distinct words
    ids: np.ndarray  # each token's position in `types`, in reading order
    posts: np.ndarray  # the post that each token is in
    n_posts: int


@lru_cache(maxsize=1)  # a recipe's blocks ask for the same posts one after another
def tokenize(posts: tuple[str, ...]) -> Tokens:
    pieces_per_post: list[int] = []

    def split(post: str) -> list[str]:
        pieces_per_post.append(len(pieces := post.split()))
        return pieces

    pieces, piece_ids = number(chain.from_iterable(map(split, posts)))
    words = list(map(split_words, pieces))
    types, type_ids = number(chain.from_iterable(words))
    sizes = np.fromiter(map(len, words), np.int64)
    ids = type_ids[spans((sizes.cumsum() - sizes)[piece_ids], sizes[piece_ids])]
    post_of_piece = np.repeat(np.arange(len(posts), dtype=np.int32), pieces_per_post)
    return Tokens(types, ids, np.repeat(post_of_piece, sizes[piece_ids]), len(posts))
