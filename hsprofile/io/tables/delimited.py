"""CSV and TSV. DuckDB parses them; its own guess at the layout is not used, because it can misread silently."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.database import Connection
from hsprofile.io.tables.columns import ColumnFinder, Relation
from hsprofile.io.tables.csv_copy import CsvCopy
from hsprofile.io.tables.stray_quotes import refuse_swallowed_rows
from hsprofile.io.unpack import not_in, whole_lines

_SEPARATORS = (",", ";", "\t", "|")
_NO_SEPARATOR = "\x1f"  # in a table of one column, commas are part of the text
_HEADER_WITHIN_LINES, _HEADER_CHARACTERS = 50, 1 << 16


@contextmanager
def open_delimited(db: Connection, text: Iterable[str], finder: ColumnFinder, scratch: Path) -> Iterator[Relation]:
    """Rows that cannot be parsed are refused when the block, which must scan the relation once, ends."""
    pieces = whole_lines(text, limits.MAX_ROW_BYTES)
    lines = next(pieces, "").split("\n", _HEADER_WITHIN_LINES)
    if lines == [""]:
        raise InputError("it is empty")
    n_above, separator, header = _find_header(lines[:_HEADER_WITHIN_LINES], finder)
    copy = CsvCopy(db, scratch, header, separator if len(header) > 1 else _NO_SEPARATOR, n_above)
    copy.write(chain(["\n".join(lines[n_above:])], pieces))
    quote = _choose_quote(copy)
    yield Relation(copy.scan(quote), copy.columns)
    _refuse(copy.take_fault())
    if quote and len(header) > 1:
        refuse_swallowed_rows(copy, {role: places[0] for role, places in finder.find(header).items()})


def _find_header(lines: list[str], finder: ColumnFinder) -> tuple[int, str, list[str]]:
    """The line and the separator that show the most known names: the line's number, the separator and the names."""
    if "\0" in lines[0]:
        raise not_in("utf-8")
    candidates = [
        (number, separator, _split(line, separator))
        for number, line in enumerate(lines, 1)
        for separator in _SEPARATORS
    ]

    def merit(candidate: tuple[int, str, list[str]]) -> tuple[int, int, int]:
        number, _, names = candidate
        found = finder.find(names)
        n_known = len({places[0] for places in found.values()})
        return n_known, -number, len(names)

    return max(candidates, key=merit)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:_HEADER_CHARACTERS]], delimiter=separator, skipinitialspace=True), [])


def _choose_quote(copy: CsvCopy) -> str:
    """Spreadsheets quote tab-separated text and lists of posts. Database dumps and editors do not."""
    if copy.separator not in ("\t", _NO_SEPARATOR):
        return '"'
    n_quoted, quoted_fault = copy.count_rows('"'), copy.take_fault()
    n_bare, bare_fault = copy.count_rows(""), copy.take_fault()
    if quoted_fault:
        _refuse(bare_fault and quoted_fault)
        return ""
    # Two stray quotes in a dump can pair up, and then look exactly like one quoted post with lines and tabs in it.
    if not bare_fault and n_quoted != n_bare and copy.separator == "\t":
        raise InputError(
            f"it has {n_quoted:,} rows if its double quotes enclose text, and {n_bare:,} if they are part of the "
            "text. Save it as comma-separated CSV"
        )
    return '"'


def _refuse(fault: str | None) -> None:
    if fault:
        raise InputError(f"{fault}. Save the table with its text in double quotes")
