"""Excel workbooks. Each sheet is turned into CSV, so that one reader finds every header."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from hsprofile.errors import InputError
from hsprofile.io.files import File, list_files
from hsprofile.io.unpack import read_bytes

_ROWS_PER_PIECE = 1000
_EXACT_BELOW = 1e15  # Excel keeps 15 digits of a number


def read_sheets(file: File, scratch: Path) -> Iterator[tuple[str, Iterator[str]]]:
    """The name and the text of each sheet that is not empty."""
    packed = scratch.with_suffix(".zip")
    packed.write_bytes(b"".join(read_bytes(file)))
    try:
        list_files(packed)  # applies the limit on expansion
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(packed.read_bytes()))
        sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
        yield from ((sheet.name, _as_csv(sheet)) for sheet in sheets if sheet.height)
    except (CalamineError, InputError) as error:
        cause = str(error).replace(str(packed), "it")
        raise InputError(f"it is not a readable Excel workbook: {cause}") from error


def _as_csv(sheet: CalamineSheet) -> Iterator[str]:
    rows: Iterator[Sequence[object]] = sheet.iter_rows()
    while batch := list(islice(rows, _ROWS_PER_PIECE)):
        piece = io.StringIO()
        csv.writer(piece, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in batch)
        yield piece.getvalue().replace("\r\n", "\n").replace("\r", "\n")


def _cell(value: object) -> object:
    """Whole numbers as they were typed, and long ones so that their rounding shows."""
    if isinstance(value, int | float) and abs(value) >= _EXACT_BELOW:
        return f"{value:.5e}"
    return int(value) if isinstance(value, float) and value.is_integer() else value
