"""Scores as a ranked table."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path

from hsprofile.io.sorted_table import SortedTable
from hsprofile.records import Score

_ALWAYS = {
    "author": "VARCHAR",
    "lang": "VARCHAR",
    "probability": "DOUBLE",
    "label": "VARCHAR",
    "n_posts": "INTEGER",
    "note": "VARCHAR",
}
_WHERE_KNOWN = {
    "hateful_posts": "INTEGER",
    "targets": "VARCHAR",
    "first_hateful": "TIMESTAMPTZ",
    "last_hateful": "TIMESTAMPTZ",
    "handle": "VARCHAR",
    "foreign_posts": "INTEGER",
}
_RANK = "label IS NULL, probability DESC NULLS LAST, lang, author"  # the order of Score.rank
_TABLE = SortedTable(columns=_ALWAYS | _WHERE_KNOWN, order_by=_RANK, sparse=_WHERE_KNOWN)
_row = attrgetter(*_TABLE.columns)


def write_scores(scores: Iterable[Score], path: Path) -> None:
    """Write the ranking in the format that the file's name gives."""
    _TABLE.write(map(_row, scores), path)


def score_lines(scores: Iterable[Score]) -> Iterator[str]:
    """The ranking for a terminal, without the columns that this model and input leave empty."""
    return _TABLE.lines(map(_row, scores))
