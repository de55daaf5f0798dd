"""CSV, TSV, JSON Lines, Parquet or a data frame, loaded as the DuckDB table `rows` with every value as text."""

from pathlib import Path
from typing import Any

import duckdb

from hsprofile.errors import InputError
from hsprofile.io.database import exact_path, first_line, identifier, literal
from hsprofile.io.delimited import load_delimited
from hsprofile.io.unpack import inner_suffix, unpack
from hsprofile.io.wanted import Wanted

DELIMITED, JSON, PARQUET = (".csv", ".tsv", ".tab", ".txt"), (".jsonl", ".ndjson", ".json"), (".parquet", ".pq")
_EXACT_BELOW = {"float": 1 << 24, "double": 1 << 53}


def load_file(db: duckdb.DuckDBPyConnection, path: Path, wanted: Wanted, scratch: Path) -> None:
    suffix = inner_suffix(path)
    if suffix not in (*DELIMITED, *JSON, *PARQUET):
        raise InputError(f"{path} is not a table: its name must end in .csv, .tsv, .jsonl or .parquet")
    plain = path.resolve() if path.suffix.lower() in PARQUET else scratch / "table"
    if plain.parent == scratch:
        with plain.open("wb") as file:
            file.writelines(unpack(path, text=suffix not in PARQUET))
    try:
        if not plain.stat().st_size:
            raise InputError("it is empty")
        if suffix in DELIMITED:
            load_delimited(db, plain, wanted)
        elif suffix in JSON:
            _load_json(db, plain, wanted)
        else:
            _load_relation(db, f"read_parquet({exact_path(plain)}, hive_partitioning = false)", wanted)
    except (duckdb.OutOfMemoryException, duckdb.IOException):
        raise
    except (duckdb.Error, InputError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: {first_line(error).replace(str(plain), path.name)}") from error
    finally:
        (scratch / "table").unlink(missing_ok=True)


def load_frame(db: duckdb.DuckDBPyConnection, frame: Any, wanted: Wanted) -> None:
    if not hasattr(frame, "columns"):
        raise InputError(f"expected a pandas or Polars data frame, not {type(frame).__name__}")
    names = list(frame.columns)
    places = sorted(set(wanted.locate([str(name) for name in names]).values()))
    try:
        db.register("frame", frame[[names[place] for place in places]])  # DuckDB rejects some types, even if unused
        _load_relation(db, "frame", wanted)
    except (duckdb.DataError, duckdb.ProgrammingError, duckdb.NotSupportedError) as error:
        raise InputError(f"the data frame cannot be read: {first_line(error)}") from error


def _load_relation(db: duckdb.DuckDBPyConnection, relation: str, wanted: Wanted) -> None:
    table = db.sql(f"FROM {relation}")
    values = [_as_text(name, kind.id) for name, kind in zip(table.columns, table.types, strict=True)]
    db.execute(f"CREATE TABLE rows AS SELECT {wanted.select(table.columns, values)} FROM {relation}")


def _as_text(name: str, kind: str) -> str:
    """SQL for a typed column, where a plain cast would garble it."""
    column = identifier(name)
    if kind in ("list", "array", "struct", "map"):
        return _refuse_nested(name)
    if kind in _EXACT_BELOW:  # pandas turns whole numbers into floats when one is missing
        rounded = literal(f"the column {name} holds long numbers as floats, which merges them: read it as text")
        return f"""CASE WHEN isnan({column}) THEN NULL WHEN abs({column}) >= {_EXACT_BELOW[kind]} THEN error({rounded})
            ELSE regexp_replace({column}::VARCHAR, '[.]0$', '') END"""
    return f"decode({column})" if kind == "blob" else column


def _refuse_nested(name: str) -> str:
    return f"error({literal(f'the column {name} holds lists or objects: each row needs one plain value there')})"


def _load_json(db: duckdb.DuckDBPyConnection, path: Path, wanted: Wanted) -> None:
    with path.open("r+b") as file:
        if file.read(3) == "\ufeff".encode():  # DuckDB rejects the mark that Windows puts first
            file.seek(0)
            file.write(b"   ")
    # Keys are gathered from every record, and no type is inferred, so 007 and long ids stay as they were written.
    records = f"read_json_objects({exact_path(path)}, format = 'auto')"
    keys = [key for (key,) in db.sql(f"SELECT DISTINCT unnest(json_keys(json)) FROM {records} ORDER BY 1").fetchall()]

    def value(key: str) -> str:
        pointer = literal("/" + key.replace("~", "~0").replace("/", "~1"))
        return f"if(json_type(json, {pointer}) IN ('ARRAY', 'OBJECT'), {_refuse_nested(key)}, json ->> {pointer})"

    db.execute(f"CREATE TABLE rows AS SELECT {wanted.select(keys, [*map(value, keys)])} FROM {records}")
