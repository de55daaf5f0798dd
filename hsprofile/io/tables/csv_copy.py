"""The rows below a CSV file's header, copied in the one form that DuckDB is asked to parse."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hsprofile import limits
from hsprofile.io.database import Connection, exact_path, literal
from hsprofile.io.tables.columns import Column

# DuckDB skips a blank line, which would shift the numbers of the rows below it. So each is padded to a whole row, with
# a mark before every added separator. A line inside a quoted cell is padded too, and the marks let that be undone.
MARK = "\ufdd0"  # a noncharacter, which Unicode sets aside for such private use
_BLANK_LINE = re.compile(r"\n([ \t,;|]*)(?=\n)")
_OTHER_BYTES = bytes(byte for byte in range(256) if byte not in b'"\n')
_MAX_REJECTS = 10_000


@dataclass
class CsvCopy:
    """`n_above` is how many lines of the original, the header included, are not in the copy."""

    db: Connection
    path: Path
    header: list[str]
    separator: str
    n_above: int
    has_quoted_lines: bool = False  # whether some line leaves a quote open
    _padded: bool = False

    def write(self, pieces: Iterable[str]) -> None:
        """Each piece must end a line."""
        with self.path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            for piece in pieces:
                padded, n_blank = _BLANK_LINE.subn(self._pad, "\n" + piece)
                file.write(padded[1:])
                self._padded |= n_blank > 0
                self.has_quoted_lines = self.has_quoted_lines or _leaves_a_quote_open(piece)

    def _pad(self, blank: re.Match[str]) -> str:
        n_missing = len(self.header) - 1 - blank[1].count(self.separator)
        return "\n" + (MARK + self.separator) * n_missing + blank[1]

    @property
    def columns(self) -> list[Column]:
        """The header's columns, with the padding undone."""
        padding = literal(f"{MARK}[{self.separator}]?")
        unpadded = f"if(contains({{0}}, '{MARK}'), regexp_replace({{0}}, {padding}, '', 'g'), {{0}})"
        cell = unpadded if self._padded else "{0}"
        return [Column(name, cell.format(f"c{place}")) for place, name in enumerate(self.header)]

    def scan(self, quote: str) -> str:
        """SQL for the rows. After it has run, `take_fault` must be called."""
        types = {f"c{place}": "VARCHAR" for place in range(len(self.header))}
        return f"""read_csv({exact_path(self.path)}, auto_detect = false, header = false, columns = {types},
            delim = {literal(self.separator)}, new_line = '\\n', quote = '{quote}', escape = '{quote}',
            buffer_size = {limits.MAX_ROW_BYTES}, hive_partitioning = false,
            rejects_limit = {_MAX_REJECTS}, rejects_table = 'rejects', rejects_scan = 'reject_scans')"""

    def count_rows(self, quote: str) -> int:
        """How many rows parse with this quote character."""
        return int(self.db.sql(f"SELECT count(*), max(c0) FROM {self.scan(quote)}").fetchall()[0][0])

    def take_fault(self) -> str | None:
        """The first row that the last scan rejected, and why."""
        # A code fence, or too many separators with nothing between them, is rejected too, and holds nothing.
        blank = rf"regexp_full_match(csv_line, '[\s,;|{MARK}]*(```\w*)?\s*') AND count(*) OVER () < {_MAX_REJECTS}"
        query = f"SELECT line, error_message FROM rejects QUALIFY NOT coalesce({blank}, false) ORDER BY 1 LIMIT 1"
        faults = [f"line {line + self.n_above}: {cause.rstrip('. ')}" for line, cause in self.db.sql(query).fetchall()]
        self.db.execute("DROP TABLE rejects; DROP TABLE reject_scans")
        return faults[0] if faults else None


def _leaves_a_quote_open(lines: str) -> bool:
    quotes_and_line_ends = lines.encode(errors="replace").translate(None, _OTHER_BYTES)
    return b'"' in quotes_and_line_ends.replace(b'""', b"")
