"""Tables and exports, loaded one after another into `rows`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hsprofile.errors import InputError
from hsprofile.io.database import Connection
from hsprofile.io.exports import account, archive
from hsprofile.io.exports.recognise import JSON_FORMATS, json_format
from hsprofile.io.exports.records import Selection, select_posts
from hsprofile.io.inputs import Input
from hsprofile.io.options import InputOptions
from hsprofile.io.post_columns import PostColumns
from hsprofile.io.rows import create_rows, insert_rows
from hsprofile.io.tables.columns import MissingColumnError, Relation
from hsprofile.io.tables.json_lines import JsonLines
from hsprofile.io.tables.opening import blaming, tables_in
from hsprofile.io.tables.typed import open_data_frame

PLAIN = "a table"


class Loader:
    """Keeps account of what it loads. With `anonymous`, posts need no author."""

    def __init__(self, db: Connection, scratch: Path, options: InputOptions, *, anonymous: bool) -> None:
        self.db, self.options = db, options
        self._scratch, self._anonymous = scratch / "table", anonymous
        self._columns = PostColumns(options.columns, anonymous=anonymous)
        self.files: list[str] = []
        self.starts = [0]  # how many rows come before each file's first
        self.formats: list[str] = []
        self.passed: Counter[str] = Counter()  # what never became a row
        self.unread: list[MissingColumnError] = []  # tables in a folder or workbook that are not of posts
        create_rows(db)

    def load_files(self, inputs: Sequence[Input]) -> None:
        """A file that was named must hold posts. One that was only found in a folder need not."""
        for input in inputs:
            n_loaded = len(self.files)
            with blaming(input.name):
                misses = self._load_file(input)
                if misses and len(self.files) == n_loaded and (not input.neighbours or len(inputs) == 1):
                    raise next(iter(misses.values()))
            self.unread += [MissingColumnError(f"{name}: {error}") for name, error in misses.items()]
        self._scratch.unlink(missing_ok=True)
        if not self.files:
            raise self.unread[0] if self.unread else InputError(f"{inputs[0].name}: it is empty")

    def load_frame(self, frame: Any) -> None:
        """A pandas or Polars data frame. Its blank posts keep their rows, so that findings line up with it."""
        with blaming("the data frame"):
            selection = self._select(open_data_frame(self.db, frame, self._columns.scout))
            self._insert("the data frame", selection, keep_blank=self._anonymous)

    def _load_file(self, input: Input) -> dict[str, MissingColumnError]:
        """Returns the tables that lack a column, by name."""
        misses = {}
        for sheet, opening in tables_in(self.db, input.file, self._columns.scout, self.options.encoding, self._scratch):
            name = f"{input.name}, sheet {sheet}" if sheet else input.name
            try:
                with opening as table:
                    self._insert(
                        name, self._select_json(table, input) if isinstance(table, JsonLines) else self._select(table)
                    )
            except MissingColumnError as error:
                misses[name] = error
        if archive.post_files([input.file]) and not misses:
            account.complete_long_posts(self.db, len(self.files) - 1, input.file, input.neighbours, self._scratch)
        return misses

    def _select(self, table: Relation) -> Selection:
        format_name, cells = self._columns.cells(table.columns)
        self.formats.append(format_name or PLAIN)
        return Selection(table.sql, cells)

    def _select_json(self, lines: JsonLines, input: Input) -> Selection:
        self.passed["half-written last lines"] += lines.is_cut
        is_archive = archive.post_files([input.file])
        formats = [account.archive_format(input.file, input.neighbours)] if is_archive else JSON_FORMATS
        if recognised := json_format(lines.sample(), self.options.columns.named, formats):
            format, within = recognised
            self.formats.append(format.name)
            return select_posts(lines, format, within)
        return self._select(lines.as_table(self._columns.scout))

    def _insert(self, name: str, selection: Selection, *, keep_blank: bool = False) -> None:
        n_rows = insert_rows(
            self.db, len(self.files), *selection, self.options, anonymous=self._anonymous, keep_blank=keep_blank
        )
        self.files.append(name)
        self.starts.append(self.starts[-1] + n_rows)
