"""CSV and TSV. DuckDB parses them; its own guess at the layout is not used, because it can misread silently."""

import csv
import re
from pathlib import Path

import duckdb

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.database import exact_path, literal
from hsprofile.io.wanted import Wanted

_SEPARATORS = (",", ";", "\t", "|")
_HEADER_WITHIN_BYTES = 1 << 16
_MAX_REJECTS = 10_000


def load_delimited(db: duckdb.DuckDBPyConnection, path: Path, wanted: Wanted) -> None:
    """`path` is a scratch copy with LF line ends, which this overwrites in part."""
    _check_row_lengths(path)
    skip, separator, header = _take_header(path, wanted)
    names = [f"c{i}" for i in range(len(header))]
    select, types = wanted.select(header, names), dict.fromkeys(names, "VARCHAR")
    # Spreadsheets quote tab-separated text and database dumps do not.
    quotes = {"quoted": '"', "dump": ""} if separator == "\t" else {"quoted": '"'}
    for table, quote in quotes.items():
        db.execute(
            f"""CREATE TABLE {table} AS SELECT {select} FROM read_csv({exact_path(path)}, auto_detect = false,
            columns = {types}, header = false, skip = {skip}, delim = {literal(separator)}, new_line = '\\n',
            quote = '{quote}', escape = '{quote}', buffer_size = {limits.MAX_ROW_BYTES},
            rejects_limit = {_MAX_REJECTS}, rejects_table = '{table}_rejects', rejects_scan = '{table}_scans')"""
        )
    faults = {table: _first_fault(db, f"{table}_rejects") for table in quotes}
    if all(faults.values()):
        raise InputError(f"{faults['quoted']}. Save the table as UTF-8, with text in double quotes")
    clean = [table for table in quotes if not faults[table]]
    # Two stray quotes in a dump can pair up, and then look exactly like one quoted post with lines and tabs in it.
    if len(n_rows := sorted({len(db.table(table)) for table in clean})) > 1:
        raise InputError(
            f"it has {n_rows[0]:,} rows if its double quotes enclose text, and {n_rows[1]:,} if they are part of the "
            "text. Save it as comma-separated CSV"
        )
    db.execute(f"ALTER TABLE {clean[0]} RENAME TO rows; DROP TABLE IF EXISTS quoted; DROP TABLE IF EXISTS dump")


def _first_fault(db: duckdb.DuckDBPyConnection, rejects: str) -> str | None:
    # A line of spaces, or a code fence, is rejected too, and holds nothing.
    blank = rf"regexp_full_match(csv_line, '[\s,;|]*(```\w*)?\s*') AND count(*) OVER () < {_MAX_REJECTS}"
    query = f"SELECT line, error_message FROM {rejects} QUALIFY NOT coalesce({blank}, false) ORDER BY 1 LIMIT 1"
    return next((f"line {line}: {message.rstrip('. ')}" for line, message in db.sql(query).fetchall()), None)


def _check_row_lengths(path: Path) -> None:
    """DuckDB reports a line longer than its buffer, but silently drops one that is longer than two."""
    with path.open("rb") as file:
        for start in range(0, path.stat().st_size - limits.MAX_ROW_BYTES, limits.MAX_ROW_BYTES):
            file.seek(start)
            if not file.readline(limits.MAX_ROW_BYTES).endswith(b"\n"):
                raise InputError(f"it has a row longer than the limit of {limits.MAX_ROW_BYTES:,} bytes")


def _take_header(path: Path, wanted: Wanted) -> tuple[int, str, list[str]]:
    """Find the line and the separator that show the most wanted columns. Gives the lines to skip, that one included."""
    with path.open("r+b") as file:
        lines = file.read(_HEADER_WITHIN_BYTES).split(b"\n")[:50]
        if b"\0" in lines[0]:
            raise InputError("it is not UTF-8 text: save it as CSV UTF-8")
        texts = (line.decode("utf-8-sig", errors="replace") for line in lines)
        candidates = [
            (number, separator, next(csv.reader([text], delimiter=separator, skipinitialspace=True), []))
            for number, text in enumerate(texts, 1)
            for separator in _SEPARATORS
        ]
        skip, separator, header = max(candidates, key=lambda c: (len(wanted.find(c[2])), -c[0], len(c[2])))
        # DuckDB skips records, not lines, so a quoted title of several lines would cost rows.
        file.seek(0)
        file.write(re.sub(rb".", b" ", b"\n".join(lines[:skip])))
    return skip, separator, header
