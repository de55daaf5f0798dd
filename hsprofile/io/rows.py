"""Every input's rows, gathered in the DuckDB table `rows` under the same columns."""

import re
from collections.abc import Mapping
from importlib.resources import files

from hsprofile.io.database import Connection, literal
from hsprofile.io.options import InputOptions

# What databases, data frames and platforms write where a value is missing. Nan and na can be people.
_MISSING = ("NaN", "nan", "NULL", "null", r"\N", "<NA>", "#N/A", "[deleted]", "[removed]")
_NO_AUTHOR = ("", *_MISSING, "None", "NA", "N/A", "n/a", "undefined", "REDACTED")
# A long id that passed through a float has lost its last digits: 1.23457E+18, or 1234570000000000000.0.
ROUNDED = r"\d([.,]\d+[eE]\+?|[eE]\+)(0[7-9]|[1-9]\d)|\d{16,}[.,]0+"
SPACE = " \t\n\u00a0"
BLANK, UNDATED, OUTSIDE_PERIOD = "blank rows", "posts without a time", "posts outside the period"
_ROLES = ("author", "handle", "text", "lang", "label", "id", "key", "time", "link", "repost", "skip")


def create_rows(db: Connection) -> None:
    """Every row of an input gets one here, so that its place gives its number. `passed` says why it is no post."""
    db.execute(files("hsprofile.io.exports").joinpath("macros.sql").read_text("utf-8"))
    db.execute(
        """CREATE TABLE rows (file INTEGER, author VARCHAR, handle VARCHAR, text VARCHAR, lang VARCHAR, label VARCHAR,
        id VARCHAR, key VARCHAR, time TIMESTAMPTZ, unread_time VARCHAR, link VARCHAR, repost BOOLEAN, passed VARCHAR)"""
    )


def insert_rows(
    db: Connection,
    file: int,
    relation: str,
    cells: Mapping[str, str],
    options: InputOptions,
    *,
    anonymous: bool,
    keep_blank: bool,
) -> int:
    """Add a relation's rows, and count them. `cells` are a format's fields.

    With `anonymous`, posts need no author. With `keep_blank`, a row with neither author nor text is a post too.
    """
    passed = _why_passed(options, anonymous, keep_blank)
    cells = {"key": cells.get("id", "NULL"), **cells}
    given = ", ".join(f'({cells.get(role, "NULL")})::VARCHAR AS "{role}"' for role in _ROLES)
    clean = f"""SELECT coalesce(text, '') AS post, trim(handle) AS name, lang, trim(link) AS url,
        skip::BOOLEAN AS skip,
        if({_is_among("author", _NO_AUTHOR)}, '', coalesce(author, '')) AS who,
        nullif(trim(label), '') AS tag, if({_is_among("id", ("", *_MISSING))}, NULL, trim(id)) AS post_id,
        if(post_id IS NULL OR regexp_full_match(post_id, '{ROUNDED}'), NULL, key) AS post_key,
        if({_is_among("time", ("", "NaT", *_MISSING))}, NULL, trim(time)) AS stamp, any_time(stamp) AS moment,
        coalesce(is_true(repost), false) OR is_retweet(post) AS is_repost FROM (SELECT {given} FROM {relation})"""
    [(n_rows,)] = db.execute(
        f"""INSERT INTO rows SELECT {file}, who, name, post, lang, tag, post_id, post_key,
        if(epoch(moment) BETWEEN 0 AND 253402300799, moment, NULL),
        if(moment IS NULL AND coalesce(passed, '{UNDATED}') = '{UNDATED}', stamp, NULL),
        url, is_repost, passed FROM (SELECT *, {passed} AS passed FROM ({clean}))"""
    ).fetchall()
    return int(n_rows)


def _why_passed(options: InputOptions, anonymous: bool, keep_blank: bool) -> str:
    has_ink = f"regexp_matches(post, {literal(f'[^{SPACE}]')})"
    reasons = {
        "records that hold no post": "skip",
        BLANK: "false" if keep_blank else f"who = '' AND NOT {has_ink}",
        "placeholders for a text": _is_among("post", _MISSING),
        "posts without an author": "false" if anonymous else "who = ''",
        "reposts": "false" if options.reposts else "is_repost",
        UNDATED: "moment IS NULL" if options.has_period else "false",
        OUTSIDE_PERIOD: f"moment NOT BETWEEN '{options.first or '-infinity'}' AND '{options.last or 'infinity'}'",
    }
    cases = (f"WHEN {condition} THEN {literal(reason)}" for reason, condition in reasons.items())
    return f"CASE {' '.join(cases)} END"


def _is_among(value: str, words: tuple[str, ...]) -> str:
    alternatives = "|".join(map(re.escape, words))
    return f"regexp_full_match({value}, {literal(f'[{SPACE}]*({alternatives})[{SPACE}]*')})"
