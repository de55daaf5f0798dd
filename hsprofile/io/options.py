"""What a user can say about an input, and how a command wants its posts grouped."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from enum import Enum, auto
from typing import TypeAlias

from hsprofile.errors import InputError

Moment: TypeAlias = datetime | date | str


@dataclass(frozen=True, kw_only=True)
class Columns:
    """The names of a table's columns, or dotted paths into nested records. None leaves the usual names."""

    author: str | None = None
    text: str | None = None
    lang: str | None = None
    label: str | None = None
    id: str | None = None
    time: str | None = None
    link: str | None = None

    @property
    def named(self) -> dict[str, str]:
        """The names that were given, by role."""
        return {role: name for role, name in vars(self).items() if name}


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    """How to read an input, and which of its posts to keep.

    >>> InputOptions(since="2024-01-01", until="2024-01-31").last.isoformat()
    '2024-01-31T23:59:59.999999+00:00'
    """

    columns: Columns = Columns()
    lang: str | None = None  # for posts that are marked with none
    encoding: str = "utf-8"  # of text without a byte-order mark
    since: Moment | None = None
    until: Moment | None = None
    reposts: bool = True

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except (LookupError, UnicodeError):
            raise InputError(f"{self.encoding!r} is not an encoding: try cp1252, latin-1 or utf-16") from None
        first, last = self.first, self.last
        if first and last and first > last:
            raise InputError(f"the period is empty: {self.since} is after {self.until}")

    @property
    def first(self) -> datetime | None:
        """The first instant of the period."""
        return None if self.since is None else _instant(self.since, time.min)

    @property
    def last(self) -> datetime | None:
        """The last instant of the period. A date stands for the whole of that day."""
        return None if self.until is None else _instant(self.until, time.max)

    @property
    def has_period(self) -> bool:
        """Whether posts are chosen by their time."""
        return self.since is not None or self.until is not None


class Grouping(Enum):
    """What becomes an `Author`."""

    AS_MARKED = auto()  # a person's posts in one language, where every mark is believed: for training and measuring
    BY_LANGUAGE = auto()  # the same, but a feed that is plainly in another language than marked is set aside
    BY_PERSON = auto()  # the same, with a person's English and Spanish posts together
    POSTS = auto()  # every post is kept, under its own language. Posts without an author come in lots, with the id ""


def _instant(moment: Moment, time_of_day: time) -> datetime:
    if isinstance(moment, str):
        moment = _parsed(moment.strip())
    if not isinstance(moment, date):
        raise InputError(f"{moment!r} is not a date: write it as 2024-01-31, or as 2024-01-31T18:00")
    instant = moment if isinstance(moment, datetime) else datetime.combine(moment, time_of_day)
    return instant if instant.tzinfo else instant.replace(tzinfo=UTC)


def _parsed(text: str) -> Moment:
    for kind in (date, datetime):
        with suppress(ValueError):
            return kind.fromisoformat(text)
    return text
