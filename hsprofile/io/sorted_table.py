"""Rows written as a sorted table. DuckDB sorts them, so their number is not bounded by memory."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

from hsprofile import markdown
from hsprofile.errors import InputError
from hsprofile.io.database import Connection, database, exact_path, identifier, literal

Row: TypeAlias = Sequence[object]

_FORMATS = {
    ".csv": "FORMAT csv",
    ".tsv": "FORMAT csv, DELIMITER '\t'",
    ".jsonl": "FORMAT json",
    ".parquet": "FORMAT parquet, ROW_GROUP_SIZE 16384",  # a group is held in memory, and may hold long posts
}
_WIDEST_PADDING = 32  # on a terminal, a longer cell pushes the rest of its own line along
_encode = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat).encode


def check_format(path: Path) -> None:
    """Refuse an output whose name gives no format, before any work is done for it."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path} must end in one of {', '.join(_FORMATS)}")


@dataclass(frozen=True, kw_only=True)
class SortedTable:
    """The layout of a table. Each row gives one value, or None, for each of `columns` in turn.

    >>> table = SortedTable(columns={"text": "VARCHAR", "place": "BIGINT"}, order_by="place", hidden=["place"])
    >>> print(*table.lines([("second", 2), ("first", 1)]), sep="\\n")
    | text   |
    | ------ |
    | first  |
    | second |
    """

    columns: Mapping[str, str]  # DuckDB's type for each: VARCHAR, INTEGER, BIGINT, DOUBLE, BOOLEAN or TIMESTAMPTZ
    order_by: str  # in SQL
    hidden: Collection[str] = ()  # columns that serve only the order
    sparse: Collection[str] = ()  # columns that a terminal shows only if some row has a value there

    def write(self, rows: Iterable[Row], path: Path) -> None:
        """Write a file in the format that its name gives."""
        suffix = path.suffix.lower()
        cells = [f"{_file_cell(name, self.columns[name], suffix)} AS {identifier(name)}" for name in self.shown]
        with self._sorted(rows) as db:
            db.execute(f"COPY (SELECT {', '.join(cells)} FROM sorted) TO {literal(path)} ({_FORMATS[suffix]})")

    def lines(self, rows: Iterable[Row]) -> Iterator[str]:
        """The lines of a Markdown table, for a terminal."""
        cells = {name: _terminal_cell(name, self.columns[name]) for name in self.shown}
        with self._sorted(rows) as db:
            lengths = ", ".join(f"max(length({cell}))" for cell in cells.values())
            [longest] = db.sql(f"SELECT {lengths} FROM unsorted").fetchall()
            widths = {
                name: max(len(name), min(length or 0, _WIDEST_PADDING))
                for name, length in zip(cells, longest, strict=True)
                if length or name not in self.sparse
            }
            yield markdown.row(widths, widths.values())
            yield markdown.row(("-" * width for width in widths.values()), widths.values())
            filled = ", ".join(f"coalesce({cells[name]}, '')" for name in widths)
            for row in iter(db.execute(f"SELECT {filled} FROM sorted").fetchone, None):
                yield markdown.row(row, widths.values())

    @property
    def shown(self) -> list[str]:
        return [name for name in self.columns if name not in self.hidden]

    @contextmanager
    def _sorted(self, rows: Iterable[Row]) -> Iterator[Connection]:
        with database() as (db, scratch):
            spool = scratch / "rows"
            with spool.open("w", encoding="utf-8", errors="replace") as file:
                file.writelines(_encode(dict(zip(self.columns, row, strict=True))) + "\n" for row in rows)
            db.execute(
                f"""CREATE VIEW unsorted AS FROM read_json({exact_path(spool)}, columns = {dict(self.columns)},
                    format = 'newline_delimited', hive_partitioning = false);
                CREATE VIEW sorted AS FROM unsorted ORDER BY {self.order_by}"""
            )
            yield db


def _file_cell(name: str, kind: str, suffix: str) -> str:
    column = identifier(name)
    if kind == "TIMESTAMPTZ" and suffix != ".parquet":
        return f"strftime({column}, '%Y-%m-%dT%H:%M:%SZ')"
    if kind == "VARCHAR" and suffix in (".csv", ".tsv"):
        # A spreadsheet would run such a cell as a formula. With an apostrophe first, it is text.
        return rf"regexp_replace({column}, '^(\s*[-=+@]|[\t\r])', '''\1')"
    return column


def _terminal_cell(name: str, kind: str) -> str:
    templates = {"DOUBLE": "printf('%.3f', {})", "TIMESTAMPTZ": "strftime({}, '%Y-%m-%d')"}
    return templates.get(kind, "{}::VARCHAR").format(identifier(name))
