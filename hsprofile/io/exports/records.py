"""The one reader of JSON exports. It parses each record once, and keeps only the paths that the format uses."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from hsprofile.io.database import literal
from hsprofile.io.exports.format import Format
from hsprofile.io.tables.json_lines import JsonLines


class Selection(NamedTuple):
    """A file's posts in SQL."""

    relation: str  # one row for each post, and one for each line without any
    cells: dict[str, str]  # by field of a format


def select_posts(lines: JsonLines, format: Format, within: str) -> Selection:
    """The posts that lie at `within` in each record."""
    outer = [path.removeprefix("/") for path in format.paths if path.startswith("/")]
    inner = [f"{within}.{path}".lstrip(".") for path in format.paths if not path.startswith("/")]
    structure = literal(json.dumps(_structure([*outer, *inner])))
    record = lines.parsed(f"json_transform(LINE, {structure})")
    records = rf"SELECT line IS NULL OR regexp_matches(line, '^\s*$') AS blank, {record} AS record FROM {lines.lines}"
    post = _value("record", within.removesuffix("[]"))
    if within.endswith("[]"):
        post = f"unnest(if(len({post}) > 0, {post}, [NULL]))"
    # What a page's posts share is worked out once for the page.
    shared = "".join(f", {_value('record', path)} AS outer{place}" for place, path in enumerate(outer))

    def value(path: str) -> str:
        return f"outer{outer.index(path[1:])}" if path.startswith("/") else _value("post", path)

    cells = format.cells(value)
    cells["skip"] = f"NOT blank AND ({cells.get('skip', 'false')} OR {cells['text']} IS NULL)"
    return Selection(f"(SELECT blank, {post} AS post{shared} FROM ({records}))", cells)


def _structure(paths: Iterable[str]) -> Any:
    """The paths as `json_transform` wants them. It gives NULL wherever a record has another shape.

    >>> _structure(["user.id", "tags[].name", "langs[]"])
    {'user': {'id': 'VARCHAR'}, 'tags': [{'name': 'VARCHAR'}], 'langs': ['VARCHAR']}
    """
    rests: dict[str, list[str]] = {}
    for path in filter(None, paths):
        key, _, rest = path.partition(".")
        rests.setdefault(key, []).append(rest)
    inner = {key: _structure(rest) for key, rest in rests.items()}
    return {key.removesuffix("[]"): [part] if key.endswith("[]") else part for key, part in inner.items()} or "VARCHAR"


def _value(parent: str, path: str) -> str:
    if not path:
        return parent
    key, _, rest = path.partition(".")
    child = f"{parent}[{literal(key.removesuffix('[]'))}]"
    if key.endswith("[]"):
        return f"list_transform({child}, lambda item: {_value('item', rest)})"
    return _value(child, rest)


def values_at(record: Any, path: str) -> list[Any]:
    """What a record, parsed by Python, holds at a path.

    >>> values_at({"data": [{"id": 1}, {}, {"id": 2}]}, "data[].id")
    [1, 2]
    """
    if record is None or not path:
        return [] if record is None else [record]
    key, _, rest = path.partition(".")
    child = record.get(key.removesuffix("[]")) if isinstance(record, dict) else None
    items = (child if isinstance(child, list) else []) if key.endswith("[]") else [child]
    return [value for item in items for value in values_at(item, rest)]
