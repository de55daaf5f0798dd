"""Hashes of many words, and of their character n-grams, as polynomials over their characters modulo 2^32."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from hsprofile.text.arrays import code_points, lengths_of, starts_of

GRAM_SIZES = (3, 4, 5)
MAX_WORD = 30
MIX = np.uint32(0x9E3779B1)  # Knuth's multiplier
_MIX_POWERS = np.cumprod(np.full(MAX_WORD + 2, MIX), dtype=np.uint32)
_ACCENTED, _UNACCENTED = code_points("áéíóúü"), code_points("aeiouu")  # people often leave accents out


@dataclass(frozen=True)
class Spelling:
    """Words laid end to end, each cut to MAX_WORD characters and with a space on either side."""

    characters: np.ndarray
    starts: np.ndarray  # of each word's first space
    lengths: np.ndarray  # with the spaces

    @classmethod
    def of(cls, words: list[str]) -> Self:
        lengths = lengths_of(words)
        clipped = list(words)
        for row in np.flatnonzero(lengths > MAX_WORD):
            clipped[row] = words[row][:MAX_WORD]
        characters = code_points(f" {'  '.join(clipped)} " if words else "").copy()
        for accented, unaccented in zip(_ACCENTED, _UNACCENTED, strict=True):
            characters[characters == accented] = unaccented
        lengths = np.minimum(lengths, MAX_WORD) + 2
        return cls(characters, starts_of(lengths), lengths)

    def word_hashes(self) -> np.ndarray:
        """The sum of character[i] * MIX^(i + 1), for each word."""
        places = np.arange(len(self.characters)) - np.repeat(self.starts, self.lengths)
        terms = self.characters * _MIX_POWERS.take(places)
        return np.asarray(np.add.reduceat(terms, self.starts, dtype=np.uint32))

    def gram_hashes(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each of GRAM_SIZES: the n-grams' hashes, word after word, and how many of them each word has."""
        hashes = self.characters
        inside = np.ones(len(hashes), bool)  # whether the n-gram that starts here ends in the same word
        ends = self.starts + self.lengths
        for size in range(2, max(GRAM_SIZES) + 1):
            hashes = hashes[:-1] * MIX + self.characters[size - 1 :]
            inside[np.maximum(ends - size + 1, self.starts)] = False
            if size in GRAM_SIZES:
                yield hashes[inside[: len(hashes)]], np.maximum(self.lengths - size + 1, 0)
