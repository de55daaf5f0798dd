"""DuckDB, which reads, sorts and writes tables in bounded memory."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias
from weakref import WeakSet

import duckdb

from hsprofile.errors import HsprofileError

Connection: TypeAlias = duckdb.DuckDBPyConnection

_SETTINGS: dict[str, Any] = {
    "memory_limit": "1GB",  # past it, DuckDB spills to the scratch folder
    "threads": 2,  # each needs buffers of its own within that limit
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
_connections: WeakSet[Connection] = WeakSet()


@contextmanager
def database() -> Iterator[tuple[Connection, Path]]:
    """A connection and a private scratch folder."""
    with TemporaryDirectory(prefix="hsprofile-") as scratch:
        try:
            with duckdb.connect(config={**_SETTINGS, "temp_directory": scratch}) as db:
                _connections.add(db)
                db.execute("SET enable_progress_bar = false; SET GLOBAL TimeZone = 'UTC'")
                yield db, Path(scratch)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise HsprofileError(_explained(error)) from error
        except RuntimeError as error:
            if isinstance(error.__cause__, KeyboardInterrupt):  # DuckDB wraps a Ctrl-C that arrives mid-query
                raise KeyboardInterrupt from None
            raise


def cursor(db: Connection) -> Connection:
    """Another connection to the same database, for a result that is read while other queries run."""
    _connections.add(other := db.cursor())
    return other


def interrupt_queries() -> None:
    """For a signal's handler. After a KeyboardInterrupt alone, DuckDB still waits for its threads to finish."""
    for connection in list(_connections):
        with suppress(duckdb.Error):  # it may be closed
            connection.interrupt()


def _explained(error: duckdb.Error) -> str:
    cause = first_line(error)
    # DuckDB also says "Out of Memory" when what it would spill does not fit on the disk.
    if any(sign in str(error) for sign in ("No space left", "quota exceeded", "max_temp_directory_size")):
        return f"the disk is full ({cause}): free some disk space, or point TMPDIR elsewhere"
    if isinstance(error, duckdb.OutOfMemoryException):
        return f"some rows are too large for the memory that reading may use ({cause}): split the input"
    return cause


def first_line(error: Exception) -> str:
    """An error's message without DuckDB's advice, which is about SQL."""
    return str(error).partition("\n")[0].removeprefix("Invalid Input Error: ")


def literal(value: object) -> str:
    """A string in SQL. Binding parameters instead would make DuckDB import pandas, which takes longer than a query."""
    return "'" + str(value).replace("'", "''") + "'"


def exact_path(path: Path) -> str:
    """A path in SQL. DuckDB takes every path for a pattern."""
    return literal(glob.escape(str(path)))


def identifier(name: str) -> str:
    """A column's name in SQL."""
    return '"' + name.replace('"', '""') + '"'
