"""What an X archive's other files add to its posts: their author, and the whole of the long ones."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hsprofile.errors import InputError
from hsprofile.io.database import Connection, exact_path, literal
from hsprofile.io.exports import archive, x
from hsprofile.io.exports.format import Format
from hsprofile.io.exports.records import values_at
from hsprofile.io.files import File
from hsprofile.io.tables.json_documents import record_lines
from hsprofile.io.unpack import read_text

_OPENING = 20  # characters of a long post that its cut form surely has


def archive_format(file: File, neighbours: Sequence[File]) -> Format:
    """The archive's format with its account filled in. Without account.js, the folder stands for the author."""
    records = list(_records(file, neighbours, "account"))
    ids = [value for record in records for value in values_at(record, "account.accountId")]
    handles = [value for record in records for value in values_at(record, "account.username")]
    author = _constant([*ids, *handles, Path(str(file)).parent][0])
    handle = _constant(handles[0]) if handles else "NULL"
    account = {"author": author, "handle": handle, "link": f"x_link({handle}, {x.ARCHIVE.fields['id']})"}
    return replace(x.ARCHIVE, fields={**x.ARCHIVE.fields, **account})


def complete_long_posts(db: Connection, number: int, file: File, neighbours: Sequence[File], scratch: Path) -> None:
    """Give file `number` in `rows` its notes' texts. They share no id, only their second and their opening words."""
    notes = [note for record in _records(file, neighbours, "note-tweet") for note in values_at(record, "noteTweet")]
    if not notes:
        return
    scratch.write_text(json.dumps(notes, ensure_ascii=False), "utf-8", errors="ignore")
    columns = {"createdAt": "VARCHAR", "core": "STRUCT(text VARCHAR)"}
    db.execute(
        f"""UPDATE rows SET text = note.core.text
        FROM read_json({exact_path(scratch)}, columns = {columns}, hive_partitioning = false) AS note
        WHERE file = {number} AND NOT repost AND date_trunc('second', any_time(note.createdAt)) = time
            AND contains(rows.text, left(note.core.text, {_OPENING}))"""
    )


def _records(file: File, neighbours: Sequence[File], stem: str) -> Iterator[Any]:
    for other in archive.beside(file, neighbours, stem):
        try:
            yield from map(json.loads, record_lines(read_text(other, "utf-8")))
        except InputError as error:
            raise InputError(f"its archive's {other.name}: {error}") from error


def _constant(value: object) -> str:
    """A string in a format's SQL, where braces would begin a path."""
    return literal(str(value).replace("{", "(").replace("}", ")"))
