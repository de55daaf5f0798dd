"""The first step of every tokenisation: posts are cut at white space into pieces, and the distinct pieces numbered."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress

import numpy as np

from hsprofile.text.arrays import Numbering, code_points, lengths_of, number, starts_of

_LETTERS = "abcdefghijklmnopqrstuvwxyzáéíóúüñ"
_LOWERED = np.zeros(256, np.uint8)  # 0 for all but the letters
_LOWERED[code_points(_LETTERS + _LETTERS.upper())] = code_points(_LETTERS * 2)
_MIN_LETTERS = 3  # "RT" is no word


@dataclass(frozen=True)
class Pieces:
    """Most pieces are ordinary words, which every tokenisation reads alike: as themselves, in lower case."""

    ids: np.ndarray  # each piece's position among the distinct ones, in reading order
    posts: np.ndarray  # the post that each piece is in
    is_ordinary: np.ndarray  # for each distinct piece
    words: Numbering  # of the ordinary words
    word_ids: np.ndarray  # for each distinct piece that is ordinary
    others: list[str]  # the distinct pieces that are not


@lru_cache(maxsize=1)  # a recipe's tokenisations ask for the same posts one after another
def pieces_of(posts: tuple[str, ...]) -> Pieces:
    sizes: list[int] = []

    def cut(post: str) -> list[str]:
        pieces = post.split()
        sizes.append(len(pieces))
        return pieces

    distinct, ids = number(chain.from_iterable(map(cut, posts)))
    is_ordinary = are_ordinary(distinct)
    words = Numbering()
    word_ids = words.number(map(str.lower, compress(distinct, is_ordinary.tolist())))
    others = list(compress(distinct, (~is_ordinary).tolist()))
    post_ids = np.repeat(np.arange(len(posts), dtype=np.int32), sizes)
    return Pieces(ids, post_ids, is_ordinary, words, word_ids, others)


def are_ordinary(pieces: list[str]) -> np.ndarray:
    """Whether each is three or more English or Spanish letters, with none thrice running and no "tp", as in "http".

    >>> are_ordinary(["Mañana", "no", "yesss", "well,", "https"]).tolist()
    [True, False, False, False, False]
    """
    lengths = lengths_of(pieces)
    letters = _LOWERED.take(code_points(" ".join(pieces) + "   "), mode="clip")
    first, second, third = letters[:-2], letters[1:-1], letters[2:]
    drawn_out = (first == second) & (second == third)
    link = (first == ord("t")) & (second == ord("p"))
    stops = np.flatnonzero((first == 0) | drawn_out | link)
    starts = starts_of(lengths + 1)
    first_stops = stops[np.searchsorted(stops, starts)]
    return np.asarray((first_stops == starts + lengths) & (lengths >= _MIN_LETTERS))
