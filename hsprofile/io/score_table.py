"""Scores as a ranked table. DuckDB sorts them, so their number is not bounded by memory."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import duckdb

from hsprofile.errors import InputError
from hsprofile.io.database import database, literal
from hsprofile.records import Score

_TYPES = {"probability": "DOUBLE", "n_posts": "INTEGER"}
COLUMNS = {name: _TYPES.get(name, "VARCHAR") for name in Score.__dataclass_fields__}
_FORMATS = {
    ".csv": "FORMAT csv",
    ".tsv": "FORMAT csv, DELIMITER '\t'",
    ".jsonl": "FORMAT json",
    ".parquet": "FORMAT parquet",
}
# The order of Score.rank.
_RANKED = "FROM scores ORDER BY scores.label IS NULL, probability DESC NULLS LAST, scores.lang, scores.author"


def check_format(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path} must end in one of {', '.join(_FORMATS)}")


def write_table(scores: Iterable[Score], path: Path) -> None:
    options = _FORMATS[path.suffix.lower()]
    # A spreadsheet would run such a cell as a formula. With an apostrophe first, it is text.
    guarded = r"regexp_replace({0}, '^(\s*[-=+@]|[\t\r])', '''\1') AS {0}"
    cells = (guarded.format(name) if "csv" in options and kind == "VARCHAR" else name for name, kind in COLUMNS.items())
    with _collected(scores) as db:
        db.execute(f"COPY (SELECT {', '.join(cells)} {_RANKED}) TO {literal(path)} ({options})")


def ranked_rows(scores: Iterable[Score]) -> Iterator[tuple[Any, ...]]:
    with _collected(scores) as db:
        yield from iter(db.execute(_RANKED).fetchone, None)


@contextmanager
def _collected(scores: Iterable[Score]) -> Iterator[duckdb.DuckDBPyConnection]:
    with NamedTemporaryFile("w", encoding="utf-8", errors="replace", prefix="hsprofile-") as file:
        file.writelines(json.dumps(vars(score), ensure_ascii=False) + "\n" for score in scores)
        file.flush()
        with database() as (db, _):
            records = f"read_json({literal(file.name)}, columns = {COLUMNS}, format = 'newline_delimited')"
            db.execute(f"CREATE VIEW scores AS FROM {records}")
            yield db
