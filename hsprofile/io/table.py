"""The loaded rows, grouped by person out of core."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from hsprofile import limits
from hsprofile.errors import InputError, option
from hsprofile.io.author import batches, language_code
from hsprofile.io.database import cursor, database, literal
from hsprofile.io.feeds import FeedShard, MarkedFeed
from hsprofile.io.loading import Loader
from hsprofile.io.options import Grouping, InputOptions
from hsprofile.io.rows import ROUNDED, SPACE
from hsprofile.io.summary import summarise
from hsprofile.records import Skipped

_MAX_LANGUAGES = 1000
_LOT = 200  # posts without an author that travel together
# Ids are cleaned once for each way of writing them, and posts sorted by number: per row, both are slow.
_GROUP = f"""
    CREATE TABLE repeats AS SELECT rowid AS position FROM rows WHERE passed IS NULL AND key IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY author, key ORDER BY repost, strlen(text) DESC, rowid) > 1;

    CREATE VIEW posts AS SELECT *, CASE WHEN author != '' THEN 0 WHEN strlen(text) > {limits.MAX_POST_CHARACTERS}
        THEN -1 - position ELSE position // {_LOT} END AS lot
    FROM (SELECT *, rowid AS position FROM rows WHERE passed IS NULL) ANTI JOIN repeats USING (position);

    CREATE TABLE spellings AS SELECT author, lot, nfc_normalize(trim(author, {literal(SPACE)})) AS name,
    dense_rank() OVER (ORDER BY name, lot) AS number, count(*) AS n_posts, max(length(text)) AS longest,
    sum(strlen(text)) AS n_bytes, min(position) AS first, arg_min(file, position) AS first_file,
    arg_max(handle, coalesce(epoch(time), position)) AS latest_handle,
    min(coalesce(lang, '')) AS lang_low, max(coalesce(lang, '')) AS lang_high,
    min(label) AS label_low, max(label) AS label_high FROM posts GROUP BY author, lot;

    CREATE TABLE people AS SELECT number, name, max(latest_handle), min(lang_low) AS lang, min(label_low) AS label,
    sum(n_posts) AS n_posts, max(longest), sum(n_bytes) AS n_bytes, min(first_file), min(first),
    lang != max(lang_high) AS langs_vary, label != max(label_high) AS labels_vary FROM spellings GROUP BY number, name
"""
_DETAILS = {"id": "id", "time": "epoch_us(time)", "link": "link", "repost": "repost", "file": "file"}


class _Person(NamedTuple):
    id: str
    handle: str | None
    lang: str  # like `label`, the value on every row unless the table's posts are fetched with their own
    label: str | None
    n_posts: int
    longest: int
    n_bytes: int
    file: int
    position: int


@contextmanager
def open_table(load: Callable[[Loader], None], options: InputOptions, grouping: Grouping) -> Iterator["Table"]:
    """The people in whatever `load` reads."""
    with database() as (db, scratch):
        loader = Loader(db, scratch, options, anonymous=grouping is Grouping.POSTS)
        load(loader)
        yield Table(loader, grouping)


class Table:
    """The people in what a loader has read. Their languages are settled later, where each shard is scored."""

    def __init__(self, loader: Loader, grouping: Grouping) -> None:
        self._db, self._loader, self._grouping = loader.db, loader, grouping
        self.files = loader.files
        if self._one("SELECT count(DISTINCT lang) FROM rows")[0] >= _MAX_LANGUAGES:
            raise InputError(f"{self.files[0]}: its language column holds no languages: pass {option('lang_column')}")
        self._db.execute(_GROUP)
        totals = "count(*), sum(n_posts), coalesce(sum(n_bytes), 0)"
        self._n_people, n_posts, self.n_bytes = self._one(f"SELECT {totals} FROM people")
        self.summary = summarise(loader, n_posts, self._one("SELECT count(*) FROM repeats")[0])

    def __len__(self) -> int:
        return int(self._n_people)

    def ids(self) -> Iterator[str]:
        return (name for (name,) in self._db.sql("SELECT name FROM people").fetchall())

    def keys(self) -> Iterator[tuple[str, str]]:
        return ((author.lang, author.id) for shard in self.shards(1 << 22) for author in shard.read())

    def shards(self, n_bytes: int) -> Iterator[FeedShard]:
        for batch in batches(self._feeds(), lambda sized: sized[1], n_bytes):
            yield FeedShard([feed for feed, _ in batch], self._grouping, self._loader.options.lang)

    def _one(self, query: str) -> tuple[Any, ...]:
        return self._db.sql(query).fetchall()[0]

    def _fetched(self) -> dict[str, str]:
        """SQL for the columns that are needed post by post. Each one slows reading."""
        used = self._one("SELECT count(id), count(time), count(link), bool_or(repost), max(file) FROM rows")
        varying = self._one("SELECT bool_or(langs_vary), bool_or(labels_vary) FROM people")
        optional = zip((_DETAILS | {"lang": "lang", "label": "label"}).items(), (*used, *varying), strict=True)
        row = f"position + 1 - {self._loader.starts}[file + 1]"
        return {"text": "text", "row": row} | {name: sql for (name, sql), is_needed in optional if is_needed}

    def _feeds(self) -> Iterator[tuple[MarkedFeed | Skipped, int]]:
        fetched = self._fetched()
        people, posts = cursor(self._db), cursor(self._db)
        people.execute("SELECT * EXCLUDE (number, langs_vary, labels_vary) FROM people ORDER BY number")
        sorted_posts = "posts JOIN spellings USING (author, lot) ORDER BY number, position"
        posts.execute(f"SELECT {', '.join(fetched.values())} FROM {sorted_posts}")
        for person in map(_Person._make, iter(people.fetchone, None)):
            row = person.position - self._loader.starts[person.file] + 1
            where = f"{self.files[person.file]}, author {person.id[:60]!r} (from data row {row})"
            if cause := self._fault(person):
                for start in range(0, person.n_posts, 100):
                    posts.fetchmany(min(100, person.n_posts - start))
                yield Skipped(person.id, language_code(person.lang), where, cause, handle=person.handle), 0
            else:
                columns = dict(zip(fetched, zip(*posts.fetchmany(person.n_posts), strict=True), strict=True))
                yield MarkedFeed(person.id, where, columns, person.lang, person.label, person.handle), person.n_bytes

    def _fault(self, person: _Person) -> str | None:
        if self._grouping is not Grouping.POSTS and re.fullmatch(ROUNDED, person.id):
            return (
                "its id was rounded, by a spreadsheet or by being held as floats, so it may stand for several people: "
                "export the ids again as text"
            )
        return limits.excess(person.n_posts, person.longest, person.n_bytes)
