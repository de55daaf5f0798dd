"""What every reader yields."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from hsprofile.records import Author, Skipped

T = TypeVar("T")

LANGUAGES = {
    "en": ("en", "eng", "english", "inglés"),
    "es": ("es", "spa", "spanish", "español"),
}
_CODES = {name: code for code, names in LANGUAGES.items() for name in names}
_AUTHORS_PER_SHARD = 1000
MIXED = "(differs between posts)"  # stands for the label of an author whose rows disagree


@dataclass(frozen=True, kw_only=True)
class Columns:
    """The names of a table's columns. With None, `lang` and `label` are used where they exist."""

    author: str = "author"
    text: str = "text"
    lang: str | None = None
    label: str | None = None


class Shard(Protocol):
    """Some authors, in a form that can be sent to another process and read there."""

    def read(self) -> list[Author | Skipped]: ...


class Source(Protocol):
    def __len__(self) -> int:
        """How many authors there are."""

    def keys(self) -> Iterator[tuple[str, str]]:
        """Each author's language and id, without reading their posts."""

    def shards(self, n_bytes: int) -> Iterator[Shard]:
        """All authors, by language and id, in shards of about `n_bytes` of text."""


def batches(items: Iterable[T], size: Callable[[T], int], n_bytes: int) -> Iterator[list[T]]:
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= n_bytes or len(batch) == _AUTHORS_PER_SHARD:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def language_code(name: str) -> str:
    """
    >>> language_code(" EN-us"), language_code("Spanish"), language_code("fr")
    ('en', 'es', 'fr')
    """
    name = unicodedata.normalize("NFKC", name).strip().lower()
    return _CODES.get(re.sub(r"[-_][a-z0-9]{2,3}$", "", name), name)


def clean_label(label: str) -> str:
    """Undo what spreadsheets do to whole numbers.

    >>> clean_label(" 1.0"), clean_label("1.00E+00"), clean_label("NI")
    ('1', '1', 'NI')
    """
    label = unicodedata.normalize("NFKC", label).strip()
    whole = re.fullmatch(r"([0-9]+)(?:[.,]0*)?(?:[eE][-+]?0+)?", label)
    return whole[1] if whole else label
