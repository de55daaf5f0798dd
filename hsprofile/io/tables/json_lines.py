"""JSON of any layout, copied with one record a line for DuckDB to parse."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

import duckdb

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.database import Connection, exact_path, literal
from hsprofile.io.tables.columns import Column, ColumnFinder, Relation
from hsprofile.io.tables.json_documents import record_lines
from hsprofile.io.unpack import whole_lines

# The first line holds a whole object, or is longer than the first piece of the text.
_ONE_RECORD_A_LINE = re.compile(r"\s*\{[^\n]*(\}[ \t]*\n|[^\n]\Z)")
# Cutting a text can leave half of an emoji's pair of escapes, which DuckDB refuses. The group matches what is kept.
_HALF_EMOJI = r"(?i)(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f].."
# No part of this may occur twice, as it would in nullif(): DuckDB would then work it out for every line, needed or not.
_REPAIRED = rf"regexp_replace(regexp_replace(line, '{_HALF_EMOJI}', '\1', 'g'), '^\s+$', 'null')"
_SAMPLE_LINES = 10_000


class JsonLines:
    """A file's records. `is_cut` says whether a half-written last line was left out."""

    def __init__(self, db: Connection, text: Iterator[str], scratch: Path) -> None:
        self._db, self._path = db, scratch
        self.is_cut = False
        head = next(text)
        if not head:
            raise InputError("it is empty")
        pieces = chain([head], text)
        by_line = self._finished_lines(pieces) if _ONE_RECORD_A_LINE.match(head) else record_lines(pieces)
        with scratch.open("w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(by_line)
        # Read as CSV, which keeps blank lines and leaves the parsing to `parsed`.
        self.lines = f"""read_csv({exact_path(scratch)}, auto_detect = false, header = false,
            columns = {{'line': 'VARCHAR'}}, delim = chr(1), new_line = '\\n', quote = '', escape = '',
            buffer_size = {limits.MAX_RECORD_BYTES}, hive_partitioning = false)"""

    def _finished_lines(self, text: Iterable[str]) -> Iterator[str]:
        held = ""  # the latest piece that is not blank
        for piece in whole_lines(text, limits.MAX_RECORD_BYTES):
            if not piece.isspace():
                yield held
                held = ""
            held += piece
        earlier, line_end, last = held.rstrip().rpartition("\n")
        self.is_cut = last.lstrip().startswith("{") and not _opens_with_a_record(last)
        yield earlier + line_end if self.is_cut else held

    def sample(self) -> Iterator[Any]:
        """The first records."""
        with self._path.open(encoding="utf-8") as file:
            yield from map(_loaded, islice(file, _SAMPLE_LINES))

    @staticmethod
    def parsed(call: str) -> str:
        """SQL for a JSON function of each line, where `call` has `LINE` for its first argument."""
        return f"coalesce(try({call.replace('LINE', 'line', 1)}), {call.replace('LINE', _REPAIRED, 1)})"

    @contextmanager
    def naming_faults(self) -> Iterator[Self]:
        """Say which line is not JSON, if that is why a query in the block fails."""
        try:
            yield self
        except duckdb.InvalidInputException as error:
            if "Malformed JSON" not in str(error):
                raise
            numbered = f"SELECT row_number() OVER () AS number, line FROM {self.lines}"
            [(line,)] = self._db.sql(
                f"SELECT min(number) FROM ({numbered}) WHERE NOT json_valid({_REPAIRED})"
            ).fetchall()
            raise InputError(f"line {line} is not valid JSON: mend it or remove it") from error

    def as_table(self, finder: ColumnFinder) -> Relation:
        """Keys are gathered from every record, and no type is inferred, so 007 and long ids stay as written."""
        distinct = f"SELECT DISTINCT unnest({self.parsed('json_keys(LINE)')}) FROM {self.lines} ORDER BY 1"
        paths = {key: [key] for (key,) in self._db.sql(distinct).fetchall()}
        dotted = (name for names in finder.names.values() for name in names if "." in name and name not in paths)
        paths |= {name: name.split(".") for name in dotted if self._has(name.split("."))}
        names = list(paths)
        used = [names[place] for places in finder.find(names).values() for place in places]
        pointers = ", ".join(_pointer(paths[name]) for name in used)
        cells = self.parsed(f"json_extract(LINE, [{pointers}])") if used else "NULL"
        columns = [_column(name, f"cells[{used.index(name) + 1}]" if name in used else "NULL") for name in names]
        return Relation(f"(SELECT {cells} AS cells FROM {self.lines})", columns)

    def _has(self, path: list[str]) -> bool:
        exists = self.parsed(f"json_exists(LINE, {_pointer(path)})")
        return bool(self._db.sql(f"SELECT 1 FROM {self.lines} WHERE {exists} LIMIT 1").fetchall())


def _loaded(line: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line)
    return None


def _opens_with_a_record(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        return json.JSONDecoder().raw_decode(line.lstrip()) is not None
    return False


def _pointer(path: list[str]) -> str:
    return literal("".join("/" + key.replace("~", "~0").replace("/", "~1") for key in path))


def _column(name: str, cell: str) -> Column:
    return Column(name, f"({cell} ->> '$')", nested=f"starts_with({cell}, '{{') OR starts_with({cell}, '[')")
