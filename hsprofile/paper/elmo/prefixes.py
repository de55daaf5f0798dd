"""Sentences as a tree of their prefixes, so that the LSTM reads a beginning such as "rt #user# :" only once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from hsprofile.text.arrays import starts_of


@dataclass(frozen=True)
class Prefixes:
    """The distinct prefixes, shortest first. Number 0 is the start mark alone.

    >>> prefixes = Prefixes.of([[5, 6], [5, 7, 8]], start=0)
    >>> prefixes.words.tolist(), prefixes.parents.tolist(), prefixes.tokens.tolist()
    ([0, 5, 6, 7, 8], [0, 0, 1, 1, 3], [1, 2, 1, 3, 4])
    """

    words: np.ndarray  # each prefix's last word
    parents: np.ndarray  # the prefix that it continues
    sizes: np.ndarray  # how many prefixes there are of each length
    tokens: np.ndarray  # the prefix that each token of the sentences ends

    @classmethod
    def of(cls, sentences: Iterable[Sequence[int]], *, start: int) -> Self:
        numbers = {(0, start, 0): 0}  # by length, last word and parent
        tokens = []
        for sentence in sentences:
            prefix = 0
            for length, word in enumerate(sentence, 1):
                prefix = numbers.setdefault((length, word, prefix), len(numbers))
                tokens.append(prefix)
        lengths, words, parents = map(np.array, zip(*numbers, strict=True))
        order = np.argsort(lengths, kind="stable")
        ranks = np.argsort(order)
        return cls(words[order], ranks[parents[order]], np.bincount(lengths), ranks[tokens])

    def steps(self) -> list[tuple[slice, np.ndarray]]:
        """For each length: its prefixes, and their parents' positions among those of the length before."""
        starts = starts_of(self.sizes).tolist()
        rows = [slice(start, start + size) for start, size in zip(starts, self.sizes.tolist(), strict=True)]
        return [(own, self.parents[own] - before) for own, before in zip(rows, [0, *starts], strict=False)]
