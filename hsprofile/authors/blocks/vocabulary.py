"""The terms that a model may keep, and counts of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat
from typing import Self

import numpy as np
from scipy import sparse

from hsprofile.errors import InputError

# A rarer term could identify a training author.
MIN_AUTHORS = 3


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    terms: list[str] = field(repr=False)

    @classmethod
    def of(cls, authors_terms: Iterable[Iterable[str]], max_terms: int | None = None) -> Self:
        """The terms that the most authors used, most widely used first."""
        n_authors = Counter(chain.from_iterable(map(set, authors_terms)))
        common = sorted((-n, term) for term, n in n_authors.items() if n >= MIN_AUTHORS)
        if not common:
            raise InputError(f"no word is used by {MIN_AUTHORS} or more of the authors: training needs more text")
        return cls(terms=[term for _, term in common[:max_terms]])

    def __len__(self) -> int:
        return len(self.terms)

    def columns(self, terms: Iterable[str]) -> np.ndarray:
        """Each term's position, or -1."""
        return np.fromiter(map(self._positions.get, terms, repeat(-1)), np.int32)

    def count(self, documents: Iterable[Iterable[str]]) -> sparse.csr_array:
        """Documents by terms."""
        columns = [self.columns(document) for document in documents]
        rows = np.repeat(np.arange(len(columns)), [len(found) for found in columns])
        return self.tally(rows, np.concatenate(columns or [rows]), len(columns))

    def tally(self, rows: np.ndarray, columns: np.ndarray, n_rows: int) -> sparse.csr_array:
        """How often each row meets each column, passing over columns of -1."""
        known = columns >= 0
        cells, counts = np.unique(rows[known].astype(np.int64) * len(self) + columns[known], return_counts=True)
        starts = np.searchsorted(cells, np.arange(n_rows + 1) * len(self))
        layout = (cells % len(self)).astype(np.int32), starts.astype(np.int32)
        return sparse.csr_array((counts.astype(np.float64), *layout), shape=(n_rows, len(self)))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {term: position for position, term in enumerate(self.terms)}


def words_of(sentences: Sequence[Sequence[str]]) -> list[str]:
    return list(chain.from_iterable(sentences))
