"""Parquet and data frames, whose columns have types."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
from duckdb.sqltypes import DuckDBPyType

from hsprofile.errors import InputError
from hsprofile.io.database import Connection, exact_path, first_line, identifier, literal
from hsprofile.io.files import File
from hsprofile.io.tables.columns import Column, ColumnFinder, Relation, folded
from hsprofile.io.unpack import inner_suffix, read_bytes

_EXACT_BELOW = {"float": 1 << 24, "double": 1 << 53}


def open_parquet(db: Connection, file: File, scratch: Path) -> Relation:
    """Read in place where DuckDB can: it takes a backslash in a name for a folder's end."""
    path = Path(str(file)).resolve()
    if file.zipped or not file.name.lower().endswith(inner_suffix(file.name)) or "\\" in path.as_posix():
        with scratch.open("wb") as copy:
            copy.writelines(read_bytes(file))
        path = scratch
    try:
        relation = _relation(db, f"read_parquet({exact_path(path)}, hive_partitioning = false)")
        stored = {name for (name,) in db.sql(f"SELECT name FROM parquet_schema({exact_path(path)})").fetchall()}
    except duckdb.InvalidInputException as error:
        raise InputError(first_line(error).replace(str(path), file.name)) from error
    # DuckDB renames the second of `Text` and `text` to `text_1`, which would hide that there are two.
    names = (column.name for column in relation.columns)
    originals = (name if name in stored or "." in name else name.rpartition("_")[0] for name in names)
    columns = [column._replace(name=name) for column, name in zip(relation.columns, originals, strict=True)]
    return Relation(relation.sql, columns)


def open_data_frame(db: Connection, frame: Any, finder: ColumnFinder) -> Relation:
    """Only the columns that `finder` knows can be read, because DuckDB rejects some types even where unused."""
    if not hasattr(frame, "columns"):
        raise InputError(f"expected a pandas or Polars data frame, not {type(frame).__name__}")
    known = {
        part for names in finder.names.values() for name in map(folded, names) for part in (name, name.split(".")[0])
    }
    counts = Counter(folded(str(name)) for name in frame.columns)
    usable = [name for name in frame.columns if folded(str(name)) in known and counts[folded(str(name))] == 1]
    unread = [Column(str(name), "NULL") for name in frame.columns if name not in usable]
    if not usable:
        return Relation("(SELECT NULL)", unread)
    db.register("frame", frame[usable])
    return Relation("frame", [*_relation(db, "frame").columns, *unread])


def _relation(db: Connection, sql: str) -> Relation:
    table = db.sql(f"FROM {sql}")
    typed = zip(table.columns, table.types, strict=True)
    return Relation(sql, [column for name, kind in typed for column in _columns(name, identifier(name), kind)])


def _columns(name: str, value: str, kind: DuckDBPyType) -> Iterator[Column]:
    """The column, and any fields within it under their dotted paths."""
    if kind.id not in ("list", "array", "struct", "map"):
        yield Column(name, _as_text(value, kind.id))
        return
    yield Column(name, "NULL", nested="true")
    for field, field_kind in kind.children if kind.id == "struct" else ():
        assert isinstance(field_kind, DuckDBPyType)
        yield from _columns(f"{name}.{field}", f"{value}[{literal(field)}]", field_kind)


def _as_text(value: str, kind: str) -> str:
    """SQL for a typed cell as text, where a plain cast would garble it."""
    if kind in _EXACT_BELOW:
        # pandas turns whole numbers into floats when one is missing. Long ones are written so that the rounding shows.
        return f"""CASE WHEN isnan({value}) THEN NULL WHEN abs({value}) >= {_EXACT_BELOW[kind]}
            THEN printf('%.5e', {value}) ELSE regexp_replace({value}::VARCHAR, '[.]0$', '') END"""
    return f"decode({value})" if kind == "blob" else f"{value}::VARCHAR"
