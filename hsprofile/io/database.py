"""DuckDB, which reads, sorts and writes tables in bounded memory."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from hsprofile.errors import HsprofileError

_SETTINGS: dict[str, Any] = {
    "memory_limit": "400MB",  # past it, DuckDB spills to the scratch folder
    "threads": 2,  # each needs buffers of its own within that limit
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}


@contextmanager
def database() -> Iterator[tuple[duckdb.DuckDBPyConnection, Path]]:
    """A connection and a private scratch folder."""
    with TemporaryDirectory(prefix="hsprofile-") as scratch:
        try:
            with duckdb.connect(config={**_SETTINGS, "temp_directory": scratch}) as db:
                db.execute("SET enable_progress_bar = false")
                yield db, Path(scratch)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise HsprofileError(f"{first_line(error)}: free some disk space, or point TMPDIR elsewhere") from error
        except RuntimeError as error:
            if isinstance(error.__cause__, KeyboardInterrupt):  # DuckDB wraps a Ctrl-C that arrives mid-query
                raise KeyboardInterrupt from None
            raise


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0].removeprefix("Invalid Input Error: ")


def literal(value: object) -> str:
    """A string in SQL. Binding parameters instead would make DuckDB import pandas, which takes longer than a query."""
    return "'" + str(value).replace("'", "''") + "'"


def exact_path(path: Path) -> str:
    return literal(glob.escape(str(path)))  # DuckDB takes every path for a pattern


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
