"""A table with one post a row, grouped by author out of core."""

import json
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

import duckdb

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.author import MIXED, Columns, batches, clean_label, language_code
from hsprofile.io.database import literal
from hsprofile.io.wanted import Wanted
from hsprofile.records import Author, Skipped

_MAX_LANGUAGES = 1000
_SPACE = " \t\n\u00a0"
_INK = literal(f"[^{_SPACE}]")


def author_columns(columns: Columns) -> Wanted:
    names = {
        "author": [columns.author],
        "text": [columns.text],
        "lang": [columns.lang] if columns.lang else ["lang", "language"],
        "label": [columns.label or "label"],
    }
    return Wanted(names, required=[role for role in names if getattr(columns, role)])


@dataclass(frozen=True)
class TableShard:
    authors: list[Author | Skipped]

    def read(self) -> list[Author | Skipped]:
        return self.authors


class Table:
    """The authors in the DuckDB table `rows`. Someone who posts in two languages is an author in each."""

    def __init__(self, db: duckdb.DuckDBPyConnection, name: str, *, lang: str | None) -> None:
        self._db, self._name = db, name
        spellings = db.sql(f"SELECT DISTINCT coalesce(lang, '') FROM rows LIMIT {_MAX_LANGUAGES}").fetchall()
        if len(spellings) == _MAX_LANGUAGES:
            raise InputError(f"{name}: its language column does not hold languages: pass --lang-column")
        codes = {spelling: language_code(spelling) or lang or "" for (spelling,) in spellings}
        if not codes:
            raise InputError(f"{name} has no rows")
        if not any(codes.values()):
            raise InputError(f"{name} does not say which language its posts are in: pass --lang or --lang-column")
        cases = " ".join(f"WHEN {literal(spelling)} THEN {literal(code)}" for spelling, code in codes.items())
        # Ids are cleaned once for each way of writing them, and posts sorted by number: per row, both are slow.
        db.execute(
            f"""CREATE VIEW posts AS SELECT coalesce(author, '') AS who, coalesce(lang, '') AS tongue,
            coalesce(text, '') AS post, nullif(trim(label), '') AS label, rowid AS position
            FROM rows WHERE CASE WHEN regexp_matches(who, {_INK}) THEN true ELSE regexp_matches(post, {_INK}) END;

            CREATE TABLE names AS SELECT who, tongue, CASE tongue {cases} END AS code,
            nfc_normalize(trim(who, {literal(_SPACE)})) AS id, dense_rank() OVER (ORDER BY code, id) AS number,
            count(*) AS n_posts, max(length(post)) AS longest, sum(strlen(post)) AS n_bytes,
            min(label) AS low, max(label) AS high, min(position) AS position FROM posts GROUP BY who, tongue;

            CREATE TABLE authors AS SELECT code, id, sum(n_posts), max(longest), sum(n_bytes), min(low), max(high),
            min(position) + 1 FROM names GROUP BY code, id"""
        )

    def __len__(self) -> int:
        return int(self._db.sql("SELECT count(*) FROM authors").fetchall()[0][0])

    def keys(self) -> Iterator[tuple[str, str]]:
        cursor = self._db.cursor().execute("SELECT code, id FROM authors")
        return iter(cursor.fetchone, None)

    def shards(self, n_bytes: int) -> Iterator[TableShard]:
        for batch in batches(self._authors(), lambda sized: sized[1], n_bytes):
            yield TableShard([author for author, _ in batch])

    def _authors(self) -> Iterator[tuple[Author | Skipped, int]]:
        authors = self._db.cursor().execute("FROM authors ORDER BY code, id")
        posts = self._db.cursor()
        posts.execute("SELECT post FROM posts JOIN names USING (who, tongue) ORDER BY number, posts.position")
        for lang, author, n_posts, longest, n_bytes, low, high, row in iter(authors.fetchone, None):
            cause = _fault(author, lang, n_posts) or limits.excess(n_posts, longest, n_bytes)
            if cause:
                for start in range(0, n_posts, 100):
                    posts.fetchmany(min(100, n_posts - start))
                yield Skipped(author, lang, f"{self._name}, author {author[:60]!r} (from data row {row})", cause), 0
            else:
                label = low and (clean_label(low) if clean_label(low).lower() == clean_label(high).lower() else MIXED)
                yield Author(author, lang, tuple([post for (post,) in posts.fetchmany(n_posts)]), label), n_bytes


def _fault(author: str, lang: str, n_posts: int) -> str | None:
    if not author:
        return f"{n_posts:,} rows have text but no author"
    return None if lang else "its language is empty: fill it in, or pass --lang"


@dataclass(frozen=True)
class SpilledShard:
    """A table's shard in a file, for a worker on another machine to read."""

    path: Path

    @classmethod
    def of(cls, shard: TableShard, path: Path) -> "SpilledShard":
        path.write_text(json.dumps([(isinstance(author, Author), astuple(author)) for author in shard.authors]))
        return cls(path)

    def read(self) -> list[Author | Skipped]:
        return [
            Author(values[0], values[1], tuple(values[2]), *values[3:5]) if readable else Skipped(*values)
            for readable, values in json.loads(self.path.read_text())
        ]
