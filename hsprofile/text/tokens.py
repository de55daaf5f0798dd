"""Many posts' words as arrays. Python only looks at each distinct piece of text once; numpy does the rest."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import TypeAlias

import numpy as np

from hsprofile.text.arrays import Numbering, lengths_of, spans, starts_of
from hsprofile.text.masking import MASK, mask
from hsprofile.text.pieces import pieces_of

Sentence: TypeAlias = tuple[str, ...]  # one post's tokens
Splitter: TypeAlias = Callable[[str], Sequence[str]]  # from text that holds no white space to its tokens

# A mask, a word with any apostrophes inside it, or one visible symbol.
WORD = re.compile(rf"{MASK.lower()}|\w+(?:'\w+)*|[^\w\s\x00-\x1f\u200b-\u200f\ufe0e\ufe0f\ufeff\ud800-\udfff]")


@lru_cache(maxsize=1 << 16)
def split_words(piece: str) -> tuple[str, ...]:
    """The lower-cased words, emoji and punctuation marks in text that holds no white space.

    >>> split_words("@ana:don’t!😎")
    ('#user#', ':', "don't", '!', '😎')
    """
    if piece.isalpha() and "http" not in piece:
        return (piece.lower(),)
    return tuple(WORD.findall(mask(piece).lower().replace("’", "'")))


@dataclass(frozen=True)
class Tokens:
    types: list[str]  # the distinct words
    ids: np.ndarray  # each token's position in `types`, in reading order
    posts: np.ndarray  # the post that each token is in
    n_posts: int


def tokenize(posts: tuple[str, ...], split: Splitter = split_words) -> Tokens:
    """The tokens that `split` finds in the posts' pieces. It is not asked about those that `are_ordinary` words.

    >>> tokens = tokenize(("Rain, rain", "no rain!"))
    >>> [tokens.types[i] for i in tokens.ids], tokens.posts.tolist()
    (['rain', ',', 'rain', 'no', 'rain', '!'], [0, 0, 0, 1, 1, 1])
    """
    return _tokenize(posts, split)


@lru_cache(maxsize=2)  # a recipe's blocks ask for the same posts one after another
def _tokenize(posts: tuple[str, ...], split: Splitter) -> Tokens:
    pieces = pieces_of(posts)
    others = list(map(split, pieces.others))
    types = Numbering(pieces.words)

    # The words of each distinct piece, end to end.
    sizes = np.ones(len(pieces.is_ordinary), np.int64)
    sizes[~pieces.is_ordinary] = lengths_of(others)
    is_ordinary = np.repeat(pieces.is_ordinary, sizes)
    words = np.empty(len(is_ordinary), np.int32)
    words[is_ordinary] = pieces.word_ids
    words[~is_ordinary] = types.number(chain.from_iterable(others))

    starts, lengths = starts_of(sizes).take(pieces.ids), sizes.take(pieces.ids)
    ids = words.take(spans(starts, lengths))
    return Tokens(types.distinct(), ids, np.repeat(pieces.posts, lengths), len(posts))
