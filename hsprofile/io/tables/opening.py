"""Any file as the tables that it holds."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import duckdb

from hsprofile.errors import InputError
from hsprofile.io.database import Connection, database, first_line
from hsprofile.io.files import File, list_files
from hsprofile.io.tables.columns import ColumnFinder, MissingColumnError, Relation
from hsprofile.io.tables.delimited import open_delimited
from hsprofile.io.tables.json_lines import JsonLines
from hsprofile.io.tables.kinds import Kind, kind_of
from hsprofile.io.tables.typed import open_parquet
from hsprofile.io.unpack import read_text


def tables_in(
    db: Connection, file: File, finder: ColumnFinder, encoding: str, scratch: Path
) -> Iterator[tuple[str, AbstractContextManager[Relation | JsonLines]]]:
    """Each table, to be opened in turn, with its name if it is a sheet. `scratch` is a file that they may overwrite."""
    kind = kind_of(file, encoding)
    if kind is Kind.WORKBOOK:
        from hsprofile.io.tables.workbook import read_sheets

        yield from ((name, open_delimited(db, text, finder, scratch)) for name, text in read_sheets(file, scratch))
    elif kind is Kind.DELIMITED:
        yield "", open_delimited(db, read_text(file, encoding), finder, scratch)
    elif kind is Kind.JSON:
        yield "", JsonLines(db, read_text(file, encoding, may_be_cut=True), scratch).naming_faults()
    else:
        yield "", nullcontext(open_parquet(db, file, scratch))


def read_table(path: Path, finder: ColumnFinder) -> list[tuple[str | None, ...]]:
    """The rows of a small table, or of a workbook's first sheet, with a cell for each of the finder's roles."""
    files = list_files(path)
    with database() as (db, scratch), blaming(str(path)):
        if len(files) != 1:
            raise InputError("it must hold one table")
        for _, opening in tables_in(db, files[0], finder, "utf-8", scratch / "table"):
            with opening as table:
                relation = table.as_table(finder) if isinstance(table, JsonLines) else table
                cells = finder.cells(relation.columns)
                selected = ", ".join(cells.get(role, "NULL") for role in finder.names)
                return db.sql(f"SELECT {selected} FROM {relation.sql}").fetchall()
        raise InputError("it is empty")


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Say which input is at fault for what goes wrong in the block."""
    try:
        yield
    except (duckdb.OutOfMemoryException, duckdb.IOException, duckdb.InterruptException):
        raise
    except (duckdb.Error, InputError, UnicodeDecodeError) as error:
        kind = MissingColumnError if isinstance(error, MissingColumnError) else InputError
        raise kind(f"{name}: {first_line(error)}") from error
