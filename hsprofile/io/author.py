"""What every reader yields."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from hsprofile.records import Author, Skipped

T = TypeVar("T")

LANGUAGES = {
    "en": ("en", "eng", "english", "inglés"),
    "es": ("es", "spa", "spanish", "español"),
}
_CODES = {name: code for code, names in LANGUAGES.items() for name in names}
# ISO 639's special and private codes, which X gives to posts of only links, tags or emoji, and words for "missing".
_NO_LANGUAGE = re.compile(r"und?|zxx|mul|mis|art|q[a-t][a-z]|xx|unk(nown)?|undefined|nan|null|none|<?na>?|#?n/a|\\n|-")
_AUTHORS_PER_SHARD = 1000
MIXED = "(differs between posts)"  # stands for the label of an author whose rows disagree


class Shard(Protocol):
    """Some authors, in a form that can be sent to another process and read there."""

    def read(self) -> list[Author | Skipped]: ...


class Source(Protocol):
    """An opened input."""

    @property
    def files(self) -> Sequence[str]:
        """The names of its files, in the input's order. `Post.file` is a position in this list."""

    @property
    def summary(self) -> str | None:
        """Which formats were recognised and what was passed over, if there is anything to say."""

    @property
    def n_bytes(self) -> int:
        """The size of all its shards together."""

    def __len__(self) -> int:
        """About how many authors there are: someone who posts in two languages may yet become two."""

    def ids(self) -> Iterator[str]:
        """Each author's id, without reading their posts."""

    def keys(self) -> Iterator[tuple[str, str]]:
        """Each author's language and id. Their posts may have to be read for it."""

    def shards(self, n_bytes: int) -> Iterator[Shard]:
        """All authors, in a fixed order, in shards of about `n_bytes` of text."""


def batches(items: Iterable[T], size: Callable[[T], int], n_bytes: int) -> Iterator[list[T]]:
    """The items in order, in lists whose sizes add up to about `n_bytes`."""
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
    """A language's short code, or "" for a tag that names no language.

    >>> language_code(" EN-us"), language_code("Spanish"), language_code("pt-BR"), language_code("und")
    ('en', 'es', 'pt', '')
    """
    name = unicodedata.normalize("NFKC", name).strip().lower()
    without_region = re.sub(r"(?<=[a-z])([-_][a-z0-9]{2,4})+$| \(.*\)$", "", name)
    return "" if _NO_LANGUAGE.fullmatch(without_region) else _CODES.get(without_region, without_region)


def clean_label(label: str) -> str:
    """Undo what spreadsheets do to whole numbers.

    >>> clean_label(" 1.0"), clean_label("1.00E+00"), clean_label("NI")
    ('1', '1', 'NI')
    """
    label = unicodedata.normalize("NFKC", label).strip()
    whole = re.fullmatch(r"([0-9]+)(?:[.,]0*)?(?:[eE][-+]?0+)?", label)
    return whole[1] if whole else label
