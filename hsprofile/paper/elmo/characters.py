"""Words as the character ids that ELMo reads."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

# No tokeniser yields white space, so these cannot collide with a word.
BEGIN, END = "\nbegin", "\nend"
_BOUNDARY_CHARACTERS = {BEGIN: [256], END: [257]}
_WORD_START, _WORD_END, _PADDING = 258, 259, 260


def character_ids(words: Sequence[str], options: Mapping[str, Any]) -> np.ndarray:
    """A row for each word, padded only as far as can change the maximum over any filter."""
    cnn = options["char_cnn"]
    limit = cnn["max_characters_per_token"]
    spellings = [_BOUNDARY_CHARACTERS.get(word) or word.encode(errors="ignore")[: limit - 2] for word in words]
    longest = max(map(len, spellings)) + 2
    widest_filter = max(width for width, _ in cnn["filters"])
    ids = np.full((len(words), min(limit, longest + widest_filter)), _PADDING)
    for row, spelling in zip(ids, spellings, strict=True):
        row[: len(spelling) + 2] = [_WORD_START, *spelling, _WORD_END]
    return ids
