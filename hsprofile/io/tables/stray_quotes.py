"""Two stray double quotes in a file without quoting pair up, and all the rows between them become one cell."""

import mmap
import re
from collections.abc import Iterator, Mapping

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, language_code
from hsprofile.io.database import literal
from hsprofile.io.tables.csv_copy import MARK, CsvCopy

_MANY_ROWS = 3
_SHORT_NUMBER = re.compile(r"\d{1,3}")  # begins lines of real posts, as in "1,000 people"


def refuse_swallowed_rows(copy: CsvCopy, places: Mapping[str, int]) -> None:
    """Refuse a cell whose lines have the shape of rows, and hold authors or languages where `places` expects them."""
    suspects = list(_row_shaped_cells(copy)) if copy.has_quoted_lines else []
    authors = _authors(copy, places["author"]) if suspects and "author" in places else set()
    for place, cell in suspects:
        rows = _as_rows(cell, place, copy.separator, len(copy.header))
        names = [row[places["author"]] for row in rows] if "author" in places else []
        tags = [row[places["lang"]] for row in rows] if "lang" in places else []
        ids = [name for name in names if name and " " not in name]
        has_known_author = any(name in authors and not _SHORT_NUMBER.fullmatch(name) for name in ids)
        has_language = any(language_code(tag) in LANGUAGES for tag in tags)
        if has_known_author or has_language or len(ids) >= _MANY_ROWS:
            first = _line_of(copy, cell)
            last = first + cell.count("\n")
            raise InputError(
                f"lines {first} to {last} look like whole rows, but the double quotes on those two lines make them one "
                "cell. Remove these quotes, or save the table with all its text in double quotes"
            )


def _row_shaped_cells(copy: CsvCopy) -> Iterator[tuple[int, str]]:
    """Cells that hold the end of a row, any whole rows and the start of another, each with its column's place."""
    field = f"[^\\n{copy.separator}]*"
    further = f"([{copy.separator}]([^ \\n{copy.separator}]{field})?)"  # in prose, a space follows a comma
    n_columns = len(copy.header)
    cells = []
    for place, column in enumerate(copy.columns):
        end, whole, start = (f"{field}{further}{{{n}}}" for n in (n_columns - 1 - place, n_columns - 1, place))
        shape = literal(rf"{end}\n(\n|{whole}\n)*{start}")
        has_shape = f"contains(c{place}, chr(10)) AND regexp_full_match({column.value}, {shape})"
        cells.append(f"if({has_shape}, c{place}, NULL) AS s{place}")
    suspects = ", ".join(f"s{place}" for place in range(n_columns))
    found = _select(copy, ", ".join(cells), f"coalesce({suspects}) IS NOT NULL")
    return ((place, cell) for row in found for place, cell in enumerate(row) if cell)


def _as_rows(cell: str, place: int, separator: str, n_columns: int) -> list[list[str]]:
    """The cell's lines as rows, with the fields that lie outside the cell left empty."""
    whole = separator * place + cell + separator * (n_columns - 1 - place)
    rows = [line.split(separator) for line in whole.split("\n")]
    return [row for row in rows if len(row) == n_columns and not row[0].startswith(MARK)]


def _authors(copy: CsvCopy, place: int) -> set[str]:
    return {name for (name,) in _select(copy, f"DISTINCT c{place}", "true")}


def _select(copy: CsvCopy, cells: str, condition: str) -> list[tuple[str, ...]]:
    scan = copy.scan('"')
    found = copy.db.sql(f"SELECT {cells} FROM {scan} WHERE {condition}").fetchall()
    copy.take_fault()
    return found


def _line_of(copy: CsvCopy, cell: str) -> int:
    quoted = '"' + cell.replace('"', '""')
    with copy.path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return copy.n_above + 1 + content[: content.find(quoted.encode())].count(b"\n")
