"""Posts, authors, and what is said of each. These pass from the readers to the writers and the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple


class Post(NamedTuple):
    """One post, with whatever else its source says of it."""

    text: str
    row: int  # its place in its file, from 1 and counting blank ones: a table's data row, or an XML file's document
    lang: str
    id: str | None = None
    time: datetime | None = None  # in UTC
    link: str | None = None
    repost: bool = False
    file: int = 0  # which of the source's files it is in: sorting by file, then row, gives the input's order


@dataclass(frozen=True)
class Author:
    """Someone's posts, held by column: most models read only `texts`, and a record for each post would slow them."""

    id: str
    lang: str
    texts: tuple[str, ...]
    label: str | None = None
    handle: str | None = None
    # By field of `Post`, one value for each text. The same posts from another file make an equal author.
    details: Mapping[str, Sequence[Any]] = field(default_factory=dict, compare=False)
    foreign: tuple[Post, ...] = ()  # posts in other languages, which no verdict rests on

    @cached_property
    def posts(self) -> list[Post]:
        """A record for each of `texts`."""
        n_posts = len(self.texts)
        defaults = {name: [value] * n_posts for name, value in (Post._field_defaults | {"lang": self.lang}).items()}
        columns = {**defaults, "row": range(1, n_posts + 1), **self.details, "text": self.texts}
        return list(map(Post, *(columns[name] for name in Post._fields)))


@dataclass(frozen=True)
class Skipped:
    """An author who could not be read or scored. The others still are."""

    id: str
    lang: str
    where: str
    cause: str
    failed: bool = True  # false where nothing went wrong, as for someone who posts only in another language
    handle: str | None = None
    foreign_posts: int = 0

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


class Finding(NamedTuple):
    """What the post classifier says of one post."""

    probability: float  # that it is hateful
    hateful: bool
    abusive: float  # the probability that it is abusive in any way
    kind: str
    target: str | None  # given for hateful and borderline posts


@dataclass(frozen=True)
class Score:
    """What a model says of one author.

    `label` is None, and `note` says why, when there is no verdict. `probability` is None when nothing was scored.
    The fields about hateful posts are None unless the `hate` model gave the score.
    """

    author: str
    lang: str
    probability: float | None
    label: str | None
    n_posts: int
    note: str | None = None
    hateful_posts: int | None = None
    targets: str | None = None  # with commas between them, the most attacked first
    first_hateful: datetime | None = None
    last_hateful: datetime | None = None
    handle: str | None = None
    foreign_posts: int | None = None  # how many posts in other languages were left out, if any

    @property
    def rank(self) -> tuple[bool, float, str, str]:
        """Sorts the most probable first, and those without a verdict last."""
        return self.label is None, 1 if self.probability is None else -self.probability, self.lang, self.author


class Assessment(NamedTuple):
    """The `hate` model's verdict on an author, with what it rests on."""

    score: Score
    findings: list[Finding]  # one for each of the author's posts
    originals: list[int]  # for each post, the position of the first post that it repeats, or else its own
