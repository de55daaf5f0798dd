"""CSV, TSV, JSON Lines, Parquet or a data frame, loaded as the DuckDB table `rows` with every value as text."""

import csv
import glob
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb

from hsprofile import limits
from hsprofile.corpus.database import first_line, identifier, literal
from hsprofile.corpus.unpack import inner_suffix, unpack
from hsprofile.errors import InputError

DELIMITED, JSON, PARQUET = (".csv", ".tsv", ".tab", ".txt"), (".jsonl", ".ndjson", ".json"), (".parquet", ".pq")
_SEPARATORS = (",", ";", "\t", "|")
_HEADER_WITHIN_BYTES = 1 << 16


@dataclass(frozen=True)
class Wanted:
    """The columns to load, each under its role, from the first of its names that the table has."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[str]

    def find(self, header: Iterable[str]) -> dict[str, list[int]]:
        folded = [name.strip().casefold() for name in header]
        places = {
            role: ([i for i, name in enumerate(folded) if name == wanted.strip().casefold()] for wanted in names)
            for role, names in self.names.items()
        }
        return {role: found for role, candidates in places.items() if (found := next(filter(None, candidates), None))}

    def select(self, header: Sequence[str], expressions: Sequence[str]) -> str:
        found = self.find(header)
        if missing := [self.names[role][0] for role in self.required if role not in found]:
            shown = ", ".join(repr(name[:30]) for name in header[:20]) or "nothing"
            raise InputError(
                f"no column is named {' or '.join(missing)}; found {shown}. Options can name other columns"
            )
        if twice := [header[places[0]] for places in found.values() if len(places) > 1]:
            raise InputError(f"two columns are named {twice[0]}: rename one")
        sources = {role: expressions[found[role][0]] if role in found else "NULL" for role in self.names}
        return ", ".join(f"({source})::VARCHAR AS {role}" for role, source in sources.items())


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
            _load_delimited(db, plain, wanted)
        elif suffix in JSON:
            _load_json(db, plain, wanted)
        else:
            _load_relation(db, f"read_parquet({_pattern(plain)}, hive_partitioning = false)", wanted)
    except (duckdb.OutOfMemoryException, duckdb.IOException):
        raise
    except (duckdb.Error, InputError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: {first_line(error).replace(str(plain), path.name)}") from error
    finally:
        (scratch / "table").unlink(missing_ok=True)


def load_frame(db: duckdb.DuckDBPyConnection, frame: object, wanted: Wanted) -> None:
    try:
        db.register("frame", frame)
        _load_relation(db, "frame", wanted)
    except duckdb.InvalidInputException as error:
        raise InputError(f"the data frame cannot be read: {first_line(error)}") from error


def _load_relation(db: duckdb.DuckDBPyConnection, relation: str, wanted: Wanted) -> None:
    header = db.sql(f"FROM {relation}").columns
    db.execute(f"CREATE TABLE rows AS SELECT {wanted.select(header, [*map(identifier, header)])} FROM {relation}")


def _pattern(path: Path) -> str:
    return literal(glob.escape(str(path)))  # DuckDB takes every path for a pattern


def _load_json(db: duckdb.DuckDBPyConnection, path: Path, wanted: Wanted) -> None:
    with path.open("r+b") as file:
        if file.read(3) == "\ufeff".encode():  # DuckDB rejects the mark that Windows puts first
            file.seek(0)
            file.write(b"   ")
    # Keys are gathered from every record, and no type is inferred, so 007 and long ids stay as they were written.
    records = f"read_json_objects({_pattern(path)}, format = 'auto')"
    keys = [key for (key,) in db.sql(f"SELECT DISTINCT unnest(json_keys(json)) FROM {records} ORDER BY 1").fetchall()]
    pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in keys]
    select = wanted.select(keys, [f"json ->> {literal(pointer)}" for pointer in pointers])
    db.execute(f"CREATE TABLE rows AS SELECT {select} FROM {records}")


def _load_delimited(db: duckdb.DuckDBPyConnection, path: Path, wanted: Wanted) -> None:
    _check_row_lengths(path)
    skip, separator, header = _find_header(path, wanted)
    names = [f"c{i}" for i in range(len(header))]
    select, types = wanted.select(header, names), dict.fromkeys(names, "VARCHAR")
    rejects = []
    # Spreadsheets quote tab-separated text and database dumps do not; a file with broken quoting is a dump.
    for attempt, quote in enumerate(['"', ""] if separator == "\t" else ['"']):
        db.execute(
            f"""CREATE OR REPLACE TABLE rows AS SELECT {select} FROM read_csv({_pattern(path)}, auto_detect = false,
            columns = {types}, header = false, skip = {skip + 1}, delim = {literal(separator)}, new_line = '\\n',
            quote = '{quote}', escape = '{quote}', buffer_size = {limits.MAX_ROW_BYTES},
            rejects_limit = 10000, rejects_table = 'rejects{attempt}', rejects_scan = 'scans{attempt}')"""
        )
        # A line of spaces, or a code fence, is rejected too, and holds nothing.
        blank = r"regexp_full_match(csv_line, '[\s,;|]*(```\w*)?\s*') AND count(*) OVER () < 10000"
        query = (
            f"SELECT line, error_message FROM rejects{attempt} QUALIFY NOT coalesce({blank}, false) ORDER BY 1 LIMIT 1"
        )
        if not (found := db.sql(query).fetchall()):
            return
        rejects += found
    line, message = rejects[0]
    raise InputError(f"line {line}: {message.rstrip('. ')}. Save the table as UTF-8, with text in double quotes")


def _check_row_lengths(path: Path) -> None:
    """DuckDB reports a line longer than its buffer, but silently drops one that is longer than two."""
    with path.open("rb") as file:
        for start in range(0, path.stat().st_size - limits.MAX_ROW_BYTES, limits.MAX_ROW_BYTES):
            file.seek(start)
            if not file.readline(limits.MAX_ROW_BYTES).endswith(b"\n"):
                raise InputError(f"it has a row longer than the limit of {limits.MAX_ROW_BYTES:,} bytes")


def _find_header(path: Path, wanted: Wanted) -> tuple[int, str, list[str]]:
    """The line and the separator that show the most wanted columns. Any title above it is passed over."""
    with path.open("rb") as file:
        head = file.read(_HEADER_WITHIN_BYTES).decode("utf-8-sig", errors="replace")
    lines = head.split("\n")[:50]
    if "\0" in lines[0]:
        raise InputError("it is not UTF-8 text: save it as CSV UTF-8")
    candidates = [
        (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        for number, line in enumerate(lines)
        for separator in _SEPARATORS
    ]
    return max(candidates, key=lambda c: (len(wanted.find(c[2])), -c[0], len(c[2])))
