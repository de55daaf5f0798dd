"""Which of a table's columns hold the parts of a post."""

from collections.abc import Sequence

from hsprofile.io.exports.recognise import COLUMN_FORMATS, column_format
from hsprofile.io.options import Columns
from hsprofile.io.tables.columns import Column, ColumnFinder

_USUAL_NAMES = {"author": ["author"], "text": ["text"], "lang": ["lang", "language"], "label": ["label"]}
# Used if they are there, and never a reason to refuse a table.
_INCIDENTAL_NAMES = {
    "handle": ["handle"],
    "id": ["id", "post_id", "tweet_id"],
    "time": ["time", "created_at", "timestamp", "date"],
    "link": ["link"],
    "repost": ["repost", "is_retweet"],
}


class PostColumns:
    """Reads a header as a plain table's, or as that of an export such as twarc-csv."""

    def __init__(self, columns: Columns, *, anonymous: bool) -> None:
        self._named = columns.named
        names = _USUAL_NAMES | _INCIDENTAL_NAMES | {role: [name] for role, name in self._named.items()}
        required = dict.fromkeys([*([] if anonymous else ["author"]), "text", *self._named])
        incidental = _INCIDENTAL_NAMES.keys() - self._named.keys()
        self._plain = ColumnFinder(names, required, incidental, has_options=True)
        exported = {f"{{{path}}}": [path] for format in COLUMN_FORMATS for path in format.paths}
        self.scout = ColumnFinder(names | exported, ())  # knows every name that matters, so it can find the header

    def cells(self, columns: Sequence[Column]) -> tuple[str | None, dict[str, str]]:
        """The name of the export, if it is one, and the SQL for each part of a post."""
        if format := column_format((column.name for column in columns), self._named):
            paths = [*format.paths, "label"]
            values = ColumnFinder({path: [path] for path in paths}, ()).cells(columns)
            return format.name, {"label": values.get("label", "NULL")} | format.cells(
                lambda path: values.get(path, "NULL::VARCHAR")
            )
        cells = self._plain.cells(columns)
        text = cells["text"]
        cells["text"] = f"if(is_html({text}), html_text({text}), {text})"
        if "id" in cells and "id" not in self._named:
            # A column that is merely called id may number each file's rows afresh, or the authors.
            cells["key"] = f"{cells['id']} || ' ' || hash({text})"
        return None, cells
