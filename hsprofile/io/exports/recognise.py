"""Which export a file is, by its shape. To add one, describe it as a `Format` and list it here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hsprofile.io.exports import bluesky, x
from hsprofile.io.exports.format import Format
from hsprofile.io.exports.mastodon import MASTODON
from hsprofile.io.exports.records import values_at
from hsprofile.io.exports.reddit import REDDIT
from hsprofile.io.exports.zeeschuimer import FOURCAT_CSV, ZEESCHUIMER
from hsprofile.io.tables.columns import folded

JSON_FORMATS = (x.V1, x.V2, ZEESCHUIMER, bluesky.FEED, bluesky.JETSTREAM, MASTODON, REDDIT)
COLUMN_FORMATS = (x.TWARC_CSV, FOURCAT_CSV)


def json_format(
    records: Iterable[Any], named: Mapping[str, str], formats: Iterable[Format] = JSON_FORMATS
) -> tuple[Format, str] | None:
    """The format of the first post among the records, and where a record holds it. `named` overrides its fields."""
    layouts = [(format, within) for format in formats for within in format.within]
    unseen = set(named.values())
    found = None
    for record in records:
        if found is None and _is_plain(record):
            return None
        found = found or next((layout for layout in layouts if _holds_post(record, *layout)), None)
        if found is None:
            continue
        format, within = found
        unseen -= {path for path in unseen for post in values_at(record, within) if _has_value(post, path)}
        if not unseen:
            return _overridden(format, named), within
    return None


def column_format(header: Iterable[str], named: Mapping[str, str]) -> Format | None:
    """The format of a table with these columns, if it is not a plain table."""
    names = set(map(folded, header))
    if {"author", "text"} <= names or not names.issuperset(map(folded, named.values())):
        return None
    return next((_overridden(each, named) for each in COLUMN_FORMATS if each.is_marked_by(names.__contains__)), None)


def _is_plain(record: Any) -> bool:
    return _has_value(record, "author") and _has_value(record, "text")


def _holds_post(record: Any, format: Format, within: str) -> bool:
    return any(format.is_marked_by(partial(_has, post)) for post in values_at(record, within))


def _has(post: Any, path: str) -> bool:
    return bool(values_at(post, path))


def _has_value(post: Any, path: str) -> bool:
    return any(not isinstance(value, dict | list) for value in values_at(post, path))


def _overridden(format: Format, named: Mapping[str, str]) -> Format:
    kept = {role: sql for role, sql in format.fields.items() if not (role == "key" and "id" in named)}
    return replace(format, fields=kept | {role: f"{{{path}}}" for role, path in named.items()})
